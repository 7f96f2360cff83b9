#include "runtime/tree/Estimates.h"

#include <algorithm>
#include <vector>

namespace pragmeter {

void fitEstimates(std::span<TickTally> tallies) {
  if (std::ranges::none_of(tallies, &TickTally::isSampled))
    return;
  struct Children {
    uint64_t ticks = 0, certain = 0;
  };
  std::vector<Children> below(tallies.size());
  // A sample can miss a rare long call, which a region inside may have timed.
  for (size_t at = tallies.size(); at-- > 1;) {
    TickTally &tally = tallies[at];
    if (tally.isSampled) {
      const uint64_t certain = std::max(tally.ticks - tally.estimated, below[at].certain);
      tally.ticks = std::max(tally.ticks, below[at].ticks);
      tally.estimated = tally.ticks - certain;
    }
    below[tally.parent].ticks += tally.ticks;
    below[tally.parent].certain += tally.ticks - tally.estimated;
  }
  for (TickTally &tally : tallies.subspan(1)) {
    const auto [wanted, certain] = below[tally.parent];
    const uint64_t room = std::max(tallies[tally.parent].ticks, certain);
    if (wanted > room)
      tally.ticks -=
          uint64_t(double(tally.estimated) * double(wanted - room) / double(wanted - certain));
  }
}

} // namespace pragmeter
