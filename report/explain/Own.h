// What is known of a site's own code, without the regions inside it, over all its call paths.
#pragma once

#include "report/explain/Hotspots.h"
#include "report/figures/Sampled.h"

namespace pragmeter {

enum class Owner { Program, Library, OpenMp, Pragmeter, Unseen };

/// Times are in nanoseconds, summed over threads.
struct Own {
  Own(const Report &report, const Hotspot &hotspot);

  double time = 0;
  double leadingTime = 0; ///< Of one thread of each process.
  double teamWait = 0;    ///< In OpenMP's barriers.
  /// Empty unless its threads were watched.
  std::optional<SystemCostsOf<Sum>> costs;
  SampleCounts samples;
  /// Empty unless it was built with --work.
  std::optional<PerValue<Op, double>> ops;
  std::vector<FindingWeight> findings;

  // Parts of `time`, which do not overlap.
  double waitShare() const { return shareOf(teamWait); }
  double cpuWaitShare() const { return shareOf(costs ? double(costs->cpuWaitNanoseconds) : 0); }
  double blockedShare() const;
  double kernelShare() const { return shareOf(costs ? double(costs->kernelNanoseconds) : 0); }
  double runningShare() const;
  /// The part of `time` that each kind of code ran for, without spinning in barriers.
  std::map<Owner, double> runningByOwner() const;
  /// What turns a share of its samples into one of `time`.
  double sampledShare() const;
  /// Whether it sleeps while threads that are no team work, as in a join.
  bool awaitsThreads = false;

  /// The part of its leading threads' time in which their teams had nothing to do.
  double serialShare = 0;
  double teamSize = 1;

  std::optional<double> counter(std::string_view event) const;

private:
  double shareOf(double part) const { return time > 0 ? std::min(part / time, 1.0) : 0; }

  const Report &report;
  std::vector<std::optional<double>> counters;
};

/// Whose code that is.
Owner ownerOf(const Report &report, const Place &place);
std::map<Owner, double> sharesByOwner(const Report &report, const SampleCounts &samples);

} // namespace pragmeter
