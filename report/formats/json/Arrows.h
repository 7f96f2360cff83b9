// Pairs the two ends of traced messages, for the timeline.
#pragma once

#include "profile/Messages.h"

#include <functional>

namespace pragmeter {

class Arrows {
public:
  /// Where the timeline shows one end.
  struct Point {
    uint32_t process, lane;
    double micros;
  };
  using Draw = std::function<void(const Point &from, const Point &to, const TracedMessage &sent)>;

  void add(uint32_t rank, const TracedMessage &message, const Point &point) {
    ends.push_back({rank, message, point, ends.size()});
  }
  /// Returns notes on the messages that got no arrow.
  std::vector<std::string> draw(const Draw &drawOne);

  uint64_t untraced = 0;

private:
  struct End {
    uint32_t rank;
    TracedMessage message;
    Point point;
    size_t number; ///< One call may post several.
  };
  std::vector<End> ends;
};

} // namespace pragmeter
