// Weighs what a loop needs of the core against what its data needs. docs/diagnosis.md has the
// method.
#pragma once

#include "profile/HotCode.h"
#include "report/explain/Explanation.h"

namespace pragmeter {

struct LoopLimit {
  const HotLoop *loop;
  Limit limit = Limit::Unknown;
  double gain = 0;
  const Stream *stream = nullptr; ///< The one to blame, for a stride or a latency.
  double bytes = 0;               ///< The data that one thread goes through.
  Level level = Level::L1;        ///< Where that lies.
  double coreGain = 1; ///< The most that work on the core can save, before the data holds it.
};

/// What counters have ruled out.
struct Exclusions {
  bool misses = false, branches = false;
};

/// `threads` ran it side by side on one host.
LoopLimit limitOf(const Report &report, const HotLoop &loop, double threads, Exclusions exclusions);

/// Whether it does little between one call or return and the next.
bool isCallBound(const HotLoop &loop);

/// What each of those threads may keep in that cache.
double cacheBytes(const HotCode &machine, Level level, double threads);

} // namespace pragmeter
