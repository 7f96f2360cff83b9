// papi-wrap's collectors: named stopwatches with counters, which may nest and overlap.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pragmeter {

/// What a collector has measured, up to its latest stop.
struct Collected {
  std::string name;
  uint64_t nanoseconds = 0;    ///< While at least one thread was inside it.
  std::vector<int64_t> counts; ///< Each thread's, one after another, for every event in the plan.
  std::vector<int64_t> sharedCounts; ///< For the events of the whole process or node.
  bool countsAreLost = false;        ///< It was stopped on another thread or in another team.
  uint32_t runningOn = 0;            ///< How many threads.
};

/// Copies, by handle. Call it inside an OverheadGuard scope.
std::vector<Collected> collected();

} // namespace pragmeter
