#include "report/figures/Efficiency.h"

#include "report/figures/Mpi.h"

namespace pragmeter {
namespace {

Factors factorsOf(double mean, double longest, double elapsed) {
  return {mean / elapsed, mean / longest, longest / elapsed};
}

/// Time in MPI calls that went unseen would pass for useful, and processes that are no ranks of one
/// job have no time in common.
bool seesWholeJob(const Report &report) {
  if (!report.mpi || report.mpi->missesCalls || !hasAllRanks(report))
    return false;
  const UsefulTime &run = report.mpi->useful;
  return run.processes == std::max<uint64_t>(report.ranks, 1) &&
         (run.processes == 1 || run.mpiProcesses == run.processes);
}

std::optional<Efficiency> efficiencyOf(const UsefulTime &useful, bool hasRanks) {
  const bool hasTeams = useful.threads > useful.processes && !useful.missesTeams &&
                        useful.longestThreadNanoseconds != 0;
  if ((!useful.mpiProcesses && !hasTeams) || !useful.outsideMpi.maxNanoseconds)
    return std::nullopt;
  const auto elapsed =
      double(std::max(useful.elapsed.maxNanoseconds, useful.longestThreadNanoseconds));
  const Factors ranks = factorsOf(useful.outsideMpi.meanNanoseconds(),
                                  double(useful.outsideMpi.maxNanoseconds), elapsed);
  Efficiency efficiency{ranks, hasRanks ? std::optional(ranks) : std::nullopt, std::nullopt};
  if (!hasTeams)
    return useful.othersCallMpi() ? std::nullopt : std::optional(efficiency);
  const Factors all = factorsOf(double(useful.threadNanoseconds) / double(useful.threads),
                                double(useful.longestThreadNanoseconds), elapsed);
  if (useful.othersCallMpi())
    return Efficiency{all, std::nullopt, std::nullopt};
  return Efficiency{all, efficiency.mpi,
                    Factors{all.parallel / ranks.parallel, all.loadBalance / ranks.loadBalance,
                            all.communication / ranks.communication}};
}

} // namespace

std::optional<Efficiency> efficiencyOf(const Report &report) {
  return seesWholeJob(report) ? efficiencyOf(report.mpi->useful, report.measuresMpi) : std::nullopt;
}

std::optional<Efficiency> efficiencyOf(const Report &report, const Region &region) {
  if (!seesWholeJob(report) || !region.mpi || report.sites[region.site].callsMpi ||
      !region.totals.time())
    return std::nullopt;
  return efficiencyOf(region.mpi->useful, report.measuresMpi);
}

} // namespace pragmeter
