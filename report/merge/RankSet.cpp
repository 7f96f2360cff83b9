#include "report/merge/RankSet.h"

#include "support/Units.h"

#include <algorithm>

namespace pragmeter {

void RankSet::add(uint32_t rank) {
  uint64_t end = uint64_t{rank} + 1;
  if (ranges.empty() || rank > ranges.back().end)
    ranges.push_back({rank, end});
  else
    ranges.back().end = std::max(ranges.back().end, end);
}

uint64_t RankSet::count() const {
  uint64_t total = 0;
  for (const Range &range : ranges)
    total += range.end - range.begin;
  return total;
}

RankSet RankSet::missing(uint32_t jobSize) const {
  RankSet gaps;
  uint64_t next = 0;
  for (const Range &range : ranges) {
    if (range.begin > next)
      gaps.ranges.push_back({next, range.begin});
    next = range.end;
  }
  if (jobSize > next)
    gaps.ranges.push_back({next, jobSize});
  return gaps;
}

std::string RankSet::describe() const {
  constexpr size_t mostRanges = 32;
  uint64_t left = count();
  std::string text = left == 1 ? "rank " : "ranks ";
  for (size_t i = 0; i < std::min(ranges.size(), mostRanges); ++i) {
    auto [begin, end] = ranges[i];
    text.append(i ? ", " : "").append(std::to_string(begin));
    if (end - begin > 1)
      text.append("-").append(std::to_string(end - 1));
    left -= end - begin;
  }
  return left ? text + " and " + showCount(left) + " more" : text;
}

} // namespace pragmeter
