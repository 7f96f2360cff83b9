// A set of ranks, kept and shown as ranges.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pragmeter {

class RankSet {
public:
  /// Ranks come in rising order, and may repeat.
  void add(uint32_t rank);

  uint64_t count() const;
  bool empty() const { return ranges.empty(); }
  /// The ranks that are not in the set, below its highest or below `jobSize`.
  RankSet missing(uint32_t jobSize) const;
  /// "rank 3", "ranks 1, 4-7". A long list ends in "and 120 more".
  std::string describe() const;

private:
  struct Range {
    uint64_t begin;
    uint64_t end;
  };
  std::vector<Range> ranges;
};

} // namespace pragmeter
