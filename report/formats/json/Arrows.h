// Pairs the two ends of traced messages, and aligns the clocks of their processes by them.
#pragma once

#include "profile/Messages.h"

#include <map>

namespace pragmeter {

struct MessageEnd {
  uint32_t process, thread;
  double micros; ///< On the clock of its process.
};

struct Arrow {
  MessageEnd from, to;
  uint64_t bytes;
  uint32_t tag;
};

class Arrows {
public:
  /// `process` is any number that no other has, and its measuring began at `startMicros`.
  void add(uint32_t process, double startMicros, const Messages &messages);
  /// After the last add(). Returns notes on the messages that get no arrow.
  std::vector<std::string> settle();

  /// What to add to its times, so that no message arrives before it was sent.
  double shiftOf(uint32_t process) const;
  const std::vector<Arrow> &all() const { return arrows; }

private:
  struct Seen {
    uint32_t rank;
    TracedMessage message;
    MessageEnd end;
    size_t number; ///< One call may post several.
  };
  void pairEnds();
  void alignClocks();

  std::vector<Seen> seen;
  std::vector<Arrow> arrows;
  std::map<uint32_t, double> shifts;
  uint64_t unpaired = 0;
};

} // namespace pragmeter
