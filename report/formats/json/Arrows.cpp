#include "report/formats/json/Arrows.h"

#include "support/Units.h"

#include <algorithm>
#include <tuple>

namespace pragmeter {

std::vector<std::string> Arrows::draw(const Draw &drawOne) {
  // MPI keeps the order of the messages that agree in all of this.
  const auto channelOf = [](const End &end) {
    const TracedMessage &message = end.message;
    return std::tuple(message.isSend ? end.rank : message.partner,
                      message.isSend ? message.partner : end.rank, message.communicator,
                      message.tag);
  };
  std::ranges::sort(ends, {}, [&](const End &end) {
    return std::tuple(channelOf(end), !end.message.isSend, end.message.posted, end.number);
  });
  uint64_t unpaired = untraced, backwards = 0;
  for (auto send = ends.begin(); send != ends.end();) {
    const auto last = std::find_if(
        send, ends.end(), [&](const End &end) { return channelOf(end) != channelOf(*send); });
    const auto receives = std::find_if(send, last, [](auto &end) { return !end.message.isSend; });
    auto receive = receives;
    for (; send != receives && receive != last; ++send, ++receive)
      if (receive->point.micros < send->point.micros)
        ++backwards;
      else
        drawOne(send->point, receive->point, send->message);
    unpaired += (receives - send) + (last - receive);
    send = last;
  }
  std::vector<std::string> notes;
  if (unpaired)
    notes.push_back(showCountOf(unpaired, "send or receive has", "sends and receives have") +
                    " no arrow, since the timeline lacks an end of the message");
  if (backwards)
    notes.push_back(showCountOf(backwards, "message has", "messages have") +
                    " no arrow, since it would point back in time: the ranks' clocks differ");
  return notes;
}

} // namespace pragmeter
