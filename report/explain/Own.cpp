#include "report/explain/Own.h"

#include "profile/HotCode.h"
#include "report/figures/CountedTotals.h"
#include "report/figures/Metrics.h"
#include "report/figures/Mpi.h"

namespace pragmeter {
namespace {

/// Calls `visit` with the path and 1, and with each region directly inside it and -1.
void forOwnPart(const Report &report, const Region &path, auto visit) {
  visit(path, 1.0);
  const Region *const end = report.regions.data() + report.regions.size();
  for (const Region *inner = &path + 1; inner != end && inner->depth > path.depth; ++inner)
    if (inner->depth == path.depth + 1)
      visit(*inner, -1.0);
}

/// Only a team's regions lie under another thread's. So the outermost ones, if they take longer
/// than the run, ran side by side.
double overlapOfThreads(const Report &report) {
  double overlap = -double(report.nanoseconds);
  for (const Region &region : report.regions)
    if (region.parent == noParent)
      overlap += elapsedTimeOf(region).value_or(0);
  return overlap;
}

} // namespace

Own::Own(const Report &report, const Hotspot &hotspot)
    : ops(std::in_place), report(report), counters(report.events.size(), 0.0) {
  SystemCostsOf<Sum> watched;
  double watchedTime = 0;
  for (const Region *path : hotspot.paths) {
    const auto self = double(path->totals.selfNanoseconds);
    time += self;
    leadingTime += path->mpi ? double(path->mpi->ownNanoseconds)
                             : path->totals.selfTime().value_or(0) *
                                   double(std::max<uint64_t>(path->spread.ranks, 1));
    if (path->sampled)
      addCounts(samples, path->sampled->counts);
    if (wasWatched(*path)) {
      watched.add(path->sampled->own);
      watchedTime += self;
    }
    if (!countsOf(path->totals))
      ops.reset();
    for (const FindingWeight finding : path->findings)
      addWeight(findings, finding);
    forOwnPart(report, *path, [&](const Region &region, double sign) {
      teamWait += sign * region.totals.waitTime().value_or(0);
      if (ops && region.totals.counted)
        for (const Op op : valuesOf<Op>())
          (*ops)[op] += sign * double(region.totals.counted->ops[op]);
      for (size_t event = 0; event < counters.size(); ++event)
        if (const std::optional<Sum> count = region.totals.counter(event); count && counters[event])
          *counters[event] += sign * double(*count);
        else if (sign > 0)
          counters[event].reset();
    });
  }
  teamWait = report.sites[hotspot.site].callsMpi ? 0 : std::clamp(teamWait, 0.0, time);
  // What went unwatched, as the first call does, is taken to be like the rest.
  if (constexpr double leastWatched = 0.75; watchedTime > leastWatched * time) {
    const auto scaled = [&](Sum part) { return Sum(double(part) * time / watchedTime); };
    costs = {scaled(watched.blockedNanoseconds), scaled(watched.cpuWaitNanoseconds),
             scaled(watched.kernelNanoseconds), watched.grownBytes};
  }
  if (report.mpi && !report.mpi->useful.missesTeams)
    teamSize = ratio(report.mpi->useful.threads, report.mpi->useful.processes).value_or(1);
  if (teamSize > 1 && leadingTime > 0)
    serialShare = std::clamp(1 - (time / leadingTime - 1) / (teamSize - 1), 0.0, 1.0);
  if (report.threads > report.processes && blockedShare() > 0.5)
    awaitsThreads = overlapOfThreads(report) >= 0.7 * blockedShare() * hotspot.selfNanoseconds;
}

/// A thread may sleep in a barrier too.
double Own::blockedShare() const {
  return shareOf(costs ? std::max(double(costs->blockedNanoseconds) - teamWait, 0.0) : 0);
}

double Own::runningShare() const {
  return std::max(1 - waitShare() - cpuWaitShare() - blockedShare() - kernelShare(), 0.0);
}

double Own::sampledShare() const {
  const double running = runningShare();
  const double spinning = std::min(sharesByOwner(report, samples)[Owner::OpenMp],
                                   ratio(waitShare(), waitShare() + running).value_or(0));
  return ratio(running, 1 - spinning).value_or(0);
}

std::map<Owner, double> Own::runningByOwner() const {
  std::map<Owner, double> shares = sharesByOwner(report, samples);
  const double scale = sampledShare();
  for (auto &[owner, share] : shares)
    share *= scale;
  shares[Owner::OpenMp] = std::max(shares[Owner::OpenMp] - (scale - runningShare()), 0.0);
  return shares;
}

std::optional<double> Own::counter(std::string_view event) const {
  const size_t index = indexOfEvent(report.events, event);
  return index < counters.size() && counters[index] >= 0 ? counters[index] : std::nullopt;
}

Owner ownerOf(const Report &report, const Place &place) {
  const std::string &module = place.module;
  if (module == unwatchedName)
    return Owner::Unseen;
  if (module.starts_with("libpragmeter.") || module.starts_with("libpapi."))
    return Owner::Pragmeter;
  if (report.sampling.isInProgram(place) ||
      (report.hotCode && std::ranges::count(report.hotCode->loops, module, &HotLoop::module)))
    return Owner::Program;
  const bool isOpenMp = module.starts_with("libgomp.") || module.starts_with("libomp.") ||
                        module.starts_with("libiomp5.");
  return isOpenMp ? Owner::OpenMp : Owner::Library;
}

std::map<Owner, double> sharesByOwner(const Report &report, const SampleCounts &samples) {
  const auto total = double(totalOf(samples));
  std::map<Owner, double> shares;
  for (const auto &[place, count] : samples)
    if (count)
      shares[ownerOf(report, report.sampling.places[place])] += double(count) / total;
  return shares;
}

} // namespace pragmeter
