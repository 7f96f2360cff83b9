// Figures worked out from others. Each is empty unless all that it needs was measured.
#pragma once

#include "report/figures/Report.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

namespace pragmeter {

std::optional<double> ratio(std::optional<double> top, std::optional<double> bottom);

inline std::optional<double> seconds(std::optional<double> nanoseconds) {
  return ratio(nanoseconds, 1e9);
}

/// When the profile was taken, by its host's clock.
inline uint64_t endedUnixMicros(const Process &process) {
  return process.startedUnixMicros + process.nanoseconds / 1000;
}

/// For how long any thread of a process was in it. That is its time, unless they took turns.
std::optional<double> elapsedTimeOf(const Region &region);
inline bool elapsedIsLowerBound(const Region &region) { return region.queued || region.pooled; }
inline bool tookTurns(const Region &region) {
  return region.queued || elapsedTimeOf(region) != region.totals.time();
}

/// An amount per nanosecond, which is so many giga-units per second.
std::optional<double> rateOf(const Region &region, std::optional<double> amount);
std::optional<double> nanosecondsPerIteration(const Region &region);

/// Over the threads that entered a region, in nanoseconds.
struct Imbalance {
  std::optional<double> meanBusy;
  std::optional<double> maxBusy;
  std::optional<double> meanWait;
  std::optional<double> maxOverMean;
};
Imbalance imbalanceOf(const Totals &totals);

/// What balance among ranks is judged by. Ranks that wait for each other all take equally long, so
/// where MPI calls are measured, this leaves them out.
const RankSpread &balanceOf(const Report &report, const Region &region);
std::optional<double> maxOverMeanOf(const RankSpread &spread);

/// Whether measuring it, and the regions in it, costs over a tenth of its time.
bool isDistorted(const Region &region);

/// A figure derived from counters.
struct Metric {
  enum class Kind { Ratio, Fraction, PerThousand, Rate };
  std::string_view key;
  std::string_view heading;
  Kind kind;
  size_t top; ///< Both index Report::events. A rate has no bottom.
  size_t bottom;

  std::optional<double> of(const Region &region) const;
};

/// Its index in Report::events, if any region has a count of it.
std::optional<size_t> findCounted(const Report &report, std::string_view name);
/// The metrics that the report's events allow.
std::vector<Metric> counterMetrics(const Report &report);

template <typename Predicate> bool anyRegion(const Report &report, Predicate holds) {
  return std::ranges::any_of(report.regions, holds);
}

} // namespace pragmeter
