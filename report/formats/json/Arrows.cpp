#include "report/formats/json/Arrows.h"

#include "support/Units.h"

#include <algorithm>
#include <tuple>

namespace pragmeter {

void Arrows::add(uint32_t process, double startMicros, const Messages &messages) {
  unpaired += messages.untraced;
  for (const TracedMessage &message : messages.traced)
    seen.push_back({messages.rank,
                    message,
                    {process, message.thread, startMicros + double(message.time) / 1000},
                    seen.size()});
}

void Arrows::pairEnds() {
  // MPI keeps the order of the messages that agree in all of this.
  const auto channelOf = [](const Seen &one) {
    const TracedMessage &message = one.message;
    return std::tuple(message.isSend ? one.rank : message.partner,
                      message.isSend ? message.partner : one.rank, message.communicator,
                      message.tag);
  };
  std::ranges::sort(seen, {}, [&](const Seen &one) {
    return std::tuple(channelOf(one), !one.message.isSend, one.message.posted, one.number);
  });
  for (auto send = seen.begin(); send != seen.end();) {
    const auto last = std::find_if(
        send, seen.end(), [&](const Seen &one) { return channelOf(one) != channelOf(*send); });
    const auto receives = std::find_if(send, last, [](auto &one) { return !one.message.isSend; });
    auto receive = receives;
    for (; send != receives && receive != last; ++send, ++receive)
      arrows.push_back({send->end, receive->end, send->message.bytes, send->message.tag});
    unpaired += (receives - send) + (last - receive);
    send = last;
  }
  seen = {};
}

/// Delays each process as little as will do. Clocks that drift may allow no such shifts.
void Arrows::alignClocks() {
  std::map<std::pair<uint32_t, uint32_t>, double> fastest;
  for (const Arrow &arrow : arrows) {
    const double flight = arrow.to.micros - arrow.from.micros;
    double &least =
        fastest.try_emplace({arrow.from.process, arrow.to.process}, flight).first->second;
    least = std::min(least, flight);
  }
  constexpr int mostRounds = 100;
  constexpr double nanosecond = 1e-3;
  for (int round = 0; round < mostRounds; ++round) {
    bool moved = false;
    for (const auto &[ends, flight] : fastest)
      if (const double needed = shiftOf(ends.first) - flight; needed > shiftOf(ends.second)) {
        shifts[ends.second] = needed + nanosecond;
        moved = true;
      }
    if (!moved)
      return;
  }
  shifts.clear();
}

double Arrows::shiftOf(uint32_t process) const {
  const auto found = shifts.find(process);
  return found == shifts.end() ? 0 : found->second;
}

std::vector<std::string> Arrows::settle() {
  pairEnds();
  alignClocks();
  const size_t backwards = std::erase_if(arrows, [&](const Arrow &arrow) {
    return arrow.to.micros + shiftOf(arrow.to.process) <
           arrow.from.micros + shiftOf(arrow.from.process);
  });
  std::vector<std::string> notes;
  if (unpaired)
    notes.push_back(showCountOf(unpaired, "send or receive has", "sends and receives have") +
                    " no arrow, since the timeline lacks an end of the message");
  if (backwards)
    notes.push_back(showCountOf(backwards, "message has", "messages have") +
                    " no arrow, since it would point back in time: the ranks' clocks drift apart");
  return notes;
}

} // namespace pragmeter
