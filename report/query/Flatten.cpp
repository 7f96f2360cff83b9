#include "report/query/Flatten.h"

#include "report/figures/Metrics.h"
#include "report/figures/Mpi.h"
#include "report/figures/Sampled.h"

#include <algorithm>
#include <map>
#include <set>

namespace pragmeter {
namespace {

void add(CountedTotals &total, const CountedTotals &part) {
  total.addAmounts(part);
  total.rows += part.rows;
  total.builtWithout |= part.builtWithout;
  total.onOneThread |= part.onOneThread;
}

void add(const Report &report, Totals &total, Totals &part) {
  const uint64_t error = total.errorNanoseconds + part.errorNanoseconds; // The times add up too.
  addFields(total, part);
  total.errorNanoseconds = error;
  total.callerNanoseconds += part.callerNanoseconds;
  total.rows += part.rows;
  total.longestBusyIsKnown &= part.longestBusyIsKnown;
  total.timeIsImpossible |= part.timeIsImpossible;
  total.selfIsUnknown |= part.selfIsUnknown;
  if (total.untimedCalls || total.lostItsTime())
    total.minNanoseconds = total.maxNanoseconds = std::nullopt;
  total.counters.resize(std::max(total.counters.size(), part.counters.size()));
  for (size_t event = 0; event < part.counters.size(); ++event)
    total.counters[event].add(part.counters[event], report.events[event].combining);
  total.declaresFlops |= part.declaresFlops;
  total.declaresBytes |= part.declaresBytes;
  total.flopsCoverage.nanoseconds += part.flopsCoverage.nanoseconds;
  total.bytesCoverage.nanoseconds += part.bytesCoverage.nanoseconds;
  if (!total.counted)
    total.counted = std::move(part.counted);
  else if (part.counted)
    add(*total.counted, *part.counted);
}

void addDevice(const Report &report, Region &total, Region &part) {
  if (total.device && part.device) {
    RegionDevice &device = *total.device;
    device.own.add(part.device->own, report.device.metrics);
    device.all.add(part.device->all, report.device.metrics);
    device.unwatched |= part.device->unwatched;
  } else if (part.device) {
    total.device = std::move(part.device);
  }
  if (total.device) { // These are of one thread on one path.
    total.device->account.reset();
    total.device->workNanoseconds.reset();
  }
}

void addSamples(Region &total, Region &part) {
  if (!total.sampled)
    total.sampled.swap(part.sampled);
  if (!part.sampled)
    return;
  addCounts(total.sampled->counts, part.sampled->counts);
  total.sampled->own.add(part.sampled->own);
  total.sampled->all.add(part.sampled->all);
  total.sampled->seenNanoseconds += part.sampled->seenNanoseconds;
}

void addRegion(const Report &report, Region &total, Region &part) {
  // When the turns of one path were taken, against those of another, is unknown.
  total.queued |= tookTurns(total) || tookTurns(part);
  total.turnsNanoseconds = std::max(total.turnsNanoseconds, part.turnsNanoseconds);
  add(report, total.totals, part.totals);
  addDevice(report, total, part);
  addSamples(total, part);
  if (total.mpi && part.mpi)
    total.mpi->addPath(*part.mpi);
  for (const auto flag : {&Region::threaded, &Region::pooled, &Region::staggered,
                          &Region::threadsStaggered, &Region::holdsEstimate, &Region::cutShort})
    total.*flag |= part.*flag;
  for (const FindingWeight finding : part.findings)
    addWeight(total.findings, finding);
  total.isMinor &= part.isMinor;
  total.measuredCalls += part.measuredCalls;
  total.costNanoseconds += part.costNanoseconds;
  std::ranges::move(part.members, std::back_inserter(total.members));
}

/// Call paths that are open at once each hold all that their process or node counted meanwhile, so
/// their sum is known only if one thread of each process, or of the whole run, took them all.
void withholdOverlaps(const Report &report, Region &region) {
  std::map<std::pair<std::optional<uint32_t>, uint64_t>, uint32_t> callerInProcess;
  bool threaded = region.pooled;
  for (const auto &[index, totals] : region.members) {
    const Member &member = report.members[index];
    if (totals.calls)
      threaded |=
          callerInProcess.try_emplace({member.rank, member.pid}, index).first->second != index;
  }
  for (size_t index = 0; index < region.totals.counters.size(); ++index) {
    const Event &event = report.events[index];
    const bool shared = threaded || (event.scope == EventScope::Node && callerInProcess.size() > 1);
    if (shared && event.scope != EventScope::Thread && !event.isGauge())
      region.totals.counters[index] = {};
  }
}

/// Works out the figures that are the largest of any thread.
void settleTimes(const Report &report, Region &region, bool hasSeveralPaths) {
  struct Times {
    uint64_t all = 0, self = 0, busy = 0;
  };
  std::map<uint32_t, Times> threads;
  for (const auto &[member, totals] : region.members) {
    if (totals.rows == 0)
      continue;
    Times &times = threads[member];
    times.all += totals.longestNanoseconds;
    times.self += totals.longestSelfNanoseconds;
    times.busy += totals.longestBusyNanoseconds;
  }
  Totals &totals = region.totals;
  std::map<std::pair<std::optional<uint32_t>, uint64_t>, uint64_t> processes;
  std::map<uint32_t, Times> ranks;
  totals.threads = 0;
  for (const auto &[index, times] : threads) {
    const Member &member = report.members[index];
    totals.threads += std::max<uint64_t>(member.pooled, 1);
    totals.longestNanoseconds = std::max(totals.longestNanoseconds, times.all);
    totals.longestSelfNanoseconds = std::max(totals.longestSelfNanoseconds, times.self);
    totals.longestBusyNanoseconds = std::max(totals.longestBusyNanoseconds, times.busy);
    uint64_t &longest = processes[{member.rank, member.pid}];
    longest = std::max(longest, times.all);
    if (member.rank) {
      Times &ofRank = ranks[*member.rank];
      ofRank = {std::max(ofRank.all, times.all), 0, std::max(ofRank.busy, times.busy)};
    }
  }
  if (hasSeveralPaths) {
    region.spread = region.busySpread = {};
    for (const auto &[rank, times] : ranks) {
      region.spread.add(rank, times.all);
      region.busySpread.add(rank, times.busy);
    }
  }
  if (region.turnsNanoseconds > 0) // Of one path, whose sum has the turns in it; or else unused.
    return;
  region.processNanoseconds = 0;
  for (const auto &[process, longest] : processes)
    region.processNanoseconds += longest;
}

} // namespace

void flatten(Report &report) {
  std::vector<Region> sites;
  std::map<uint32_t, size_t> places;
  std::set<size_t> withSeveralPaths;
  for (Region &region : report.regions) {
    const auto [place, isNew] = places.try_emplace(region.site, sites.size());
    if (isNew) {
      sites.push_back(std::move(region));
    } else {
      addRegion(report, sites[place->second], region);
      withSeveralPaths.insert(place->second);
    }
  }
  for (const size_t place : withSeveralPaths)
    withholdOverlaps(report, sites[place]);
  for (Region &region : sites) {
    settleTimes(report, region, withSeveralPaths.contains(&region - sites.data()));
    region.parent = noParent;
    region.depth = 0;
    region.members.clear();
  }
  report.regions = std::move(sites);
  report.usage.processes.clear();
  report.breakdown = Breakdown::None;
}

} // namespace pragmeter
