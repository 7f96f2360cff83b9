// The last guard against a wrong time: nothing lasts longer than its thread or its process.
#pragma once

#include "profile/Profile.h"

#include <algorithm>

namespace pragmeter {

/// The longest that anything in the process can seem to have taken. The times of a profile are not
/// all read at one instant, nor from one clock.
inline double longestIn(double lifetime) {
  constexpr double drift = 0.02, slackNanoseconds = 1e6;
  return lifetime * (1 + drift) + slackNanoseconds;
}

inline bool couldHold(const Process &process, const Thread &thread, const Row &row) {
  const uint64_t end = std::min(thread.endedNanoseconds.value_or(UINT64_MAX), process.nanoseconds);
  const auto lifetime = double(end - std::min(end, thread.startedNanoseconds));
  // An estimate may overshoot by its error, but a huge error excuses nothing.
  const double most = longestIn(lifetime) + std::min(double(row.errorNanoseconds), lifetime / 10);
  const uint64_t ofAll = std::max(row.nanoseconds, row.selfNanoseconds);
  const uint64_t ofOne = std::max({row.minNanoseconds.value_or(0), row.maxNanoseconds.value_or(0),
                                   row.longestNanoseconds, row.longestSelfNanoseconds});
  return double(ofOne) <= most &&
         double(ofAll) <= most * double(std::max<uint64_t>(thread.pooled, 1));
}

/// They may overlap, so only their mean is bounded.
inline bool couldHold(const Process &process, const Occurrences &all) {
  return double(all.time) <=
         longestIn(double(process.nanoseconds)) * double(all.count - all.untimed);
}

} // namespace pragmeter
