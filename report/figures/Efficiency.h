// Parallel efficiency, by the POP model. docs/scaling.md defines each figure.
#pragma once

#include "report/figures/Report.h"

namespace pragmeter {

struct Factors {
  double parallel = 0; ///< The product of the other two.
  double loadBalance = 0;
  double communication = 0;
};

/// The factors are of all threads, and each is the product of the parts that are given.
struct Efficiency : Factors {
  std::optional<Factors> mpi;    ///< Of the ranks, as if all time outside MPI were useful.
  std::optional<Factors> openmp; ///< Empty if there were no teams, or their part is unknown.
};

/// What the processes did in a region, or in the whole run. All times leave out MPI's start-up.
struct UsefulTime {
  uint64_t processes = 0;
  uint64_t mpiProcesses = 0; ///< Those that called MPI in it.
  RankSpread elapsed;
  RankSpread outsideMpi; ///< Of the thread that leads each process.

  uint64_t threads = 0; ///< Leading threads, and the workers of their teams.
  Sum threadNanoseconds = 0;
  uint64_t longestThreadNanoseconds = 0;
  bool missesTeams = false;
  Sum othersInMpi = 0; ///< The time in MPI of the threads that do not lead.

  /// Then the leading threads' time outside MPI may be spent waiting for those.
  bool othersCallMpi() const { return othersInMpi * 50 > elapsed.sumNanoseconds; }
};

/// Empty unless the report has all ranks, and saw their MPI calls or, outside MPI, their teams.
std::optional<Efficiency> efficiencyOf(const Report &report);
/// Likewise, for a region that holds MPI calls or teams.
std::optional<Efficiency> efficiencyOf(const Report &report, const Region &region);

/// False in a rank's own report at exit, and where profiles are missing.
inline bool hasAllRanks(const Report &report) { return report.ranks >= report.jobSize.value_or(0); }

} // namespace pragmeter
