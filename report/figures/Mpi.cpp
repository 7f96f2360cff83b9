#include "report/figures/Mpi.h"

#include "report/figures/Metrics.h"
#include "support/Matching.h"

#include <utility>

namespace pragmeter {
namespace {

using support::startsWithAny;

// What any network does, in nanoseconds and in bytes per nanosecond. These only decide where a
// site's own calls cannot show what transfer costs.
constexpr double usualLatency = 2e3, longestLatency = 1e5;
constexpr double leastBandwidth = 0.05, usualBandwidth = 2.5, mostBandwidth = 40;
/// From here on a blocking send lasts until its data has arrived.
constexpr double largeBytes = 256 * 1024;

/// Tells waiting from transfer, by what a site's fastest calls of each size took.
class Divider {
public:
  explicit Divider(const Report &report) : report(report) {
    for (const Region &region : report.regions) {
      const RegionMpi &mpi = *region.mpi;
      if ((mpi.kind == MpiKind::Send || mpi.kind == MpiKind::Receive) &&
          !onlyStarts(mpi.kind, functionOf(region)))
        for (const auto &[sizeClass, size] : mpi.sizes) {
          double &least = blocking.try_emplace(sizeClass, size.promptNanoseconds).first->second;
          least = std::min(least, size.promptNanoseconds);
        }
    }
  }

  /// The parts of an MPI call's own time. They add up to 1.
  MpiTime sharesOf(const Region &region) const {
    const RegionMpi &mpi = *region.mpi;
    const std::string function = functionOf(region);
    if (mpi.kind == MpiKind::Startup) {
      const double waiting = function.ends_with("finalize") ? waitingAtEnd(region) : 0;
      return {.startup = 1 - waiting, .waiting = waiting};
    }
    if (onlyStarts(mpi.kind, function))
      return {.transfer = 1};
    if (mpi.kind == MpiKind::Barrier)
      return {.waiting = 1};
    if (mpi.kind == MpiKind::Io || (mpi.kind == MpiKind::Other && mpi.sizes.empty()))
      return {.other = 1};

    MpiTime time;
    for (const auto &[sizeClass, size] : mpi.sizes)
      time.add(divide(size, mpi.kind == MpiKind::Other ? size.promptNanoseconds
                                                       : transferOf(region, sizeClass, size)));
    time.add(divideUnsized(region));
    time.waiting += unreturnedTimeOf(region);
    // What is left of a call that moves no data is no transfer. Nor can a part of a job tell: its
    // ranks may have waited in every call.
    if (mpi.kind == MpiKind::Other || !hasAllRanks(report))
      time.other += std::exchange(time.transfer, 0);
    MpiTime shares;
    if (time.total() > 0)
      shares.add(time, 1 / time.total());
    else
      shares.other = 1;
    return shares;
  }

private:
  std::string functionOf(const Region &region) const {
    return mpiFunctionOf(report.sites[region.site]);
  }
  bool isOnEveryRank(const Region &region) const {
    return hasAllRanks(report) && region.spread.ranks >= report.ranks;
  }

  static MpiTime divide(const SizeTotals &size, double transferOfCall) {
    const auto all = double(size.nanoseconds);
    const double transfer = std::min(all, double(size.calls) * transferOfCall);
    return {.waiting = all - transfer, .transfer = transfer};
  }

  /// Shutting down takes longer on some ranks too, so only as much as they came early is waiting.
  double waitingAtEnd(const Region &region) const {
    const RankSpread &here = region.spread, &before = report.mpi->useful.elapsed;
    if (here.ranks < 2 || before.ranks < 2)
      return 0;
    return ratio(std::min(here.meanNanoseconds() - double(here.minNanoseconds),
                          double(before.maxNanoseconds) - before.meanNanoseconds()),
                 here.meanNanoseconds())
        .value_or(0);
  }

  /// Of one call.
  double transferOf(const Region &region, uint32_t sizeClass, const SizeTotals &size) const {
    const MpiKind kind = region.mpi->kind;
    const double bytes = ratio(size.bytes, size.calls).value_or(0), prompt = size.promptNanoseconds;
    if (kind == MpiKind::Probe && sizeClass == 0)
      return 0;
    const double usual = std::min(size.meanNanoseconds, usualLatency + bytes / usualBandwidth);
    // The fastest calls found that their data had already moved.
    if (prompt < usualLatency + bytes / mostBandwidth)
      return std::max(prompt, usual);
    // In a collective, the rank that came last did not wait.
    if (kind == MpiKind::Collective && region.spread.ranks > 1)
      return prompt;
    // Elsewhere even the fastest calls may have waited.
    if (const auto other = blocking.find(sizeClass);
        bytes >= largeBytes && !isOnEveryRank(region) && other != blocking.end() &&
        prompt > 4 * other->second && other->second > bytes / mostBandwidth)
      return 2 * other->second;
    return prompt > longestLatency + bytes / leastBandwidth ? usual : prompt;
  }

  MpiTime divideUnsized(const Region &region) const {
    const RegionMpi &mpi = *region.mpi;
    if (mpi.kind == MpiKind::Probe)
      return divide(mpi.unsized, 0);
    const double prompt = std::max(mpi.unsized.promptNanoseconds,
                                   std::min(mpi.unsized.meanNanoseconds, usualLatency));
    MpiTime time = divide(mpi.unsized, prompt);
    // A large message looks like a partner that is always late.
    if (mpi.kind != MpiKind::Collective && prompt > longestLatency && !isOnEveryRank(region))
      time.other = std::exchange(time.transfer, 0);
    return time;
  }

  const Report &report;
  std::map<uint32_t, double> blocking; ///< By class, the fastest blocking sends and receives.
};

} // namespace

void RegionMpi::addPath(const RegionMpi &more) {
  useful = {};
  ownNanoseconds += more.ownNanoseconds;
  time.add(more.time);
  messages.add(more.messages);
  for (const auto &[sizeClass, size] : more.sizes)
    sizes[sizeClass].add(size);
}

std::string mpiFunctionOf(const Site &site) {
  std::string name = site.name.substr(0, site.name.find(' '));
  for (char &letter : name)
    if (letter >= 'A' && letter <= 'Z')
      letter += 'a' - 'A';
  return name.substr(name.find('_') + 1);
}

MpiKind guessKind(std::string_view function) {
  if (function == "init" || function == "init_thread" || function == "finalize")
    return MpiKind::Startup;
  if (function == "barrier" || function == "win_fence")
    return MpiKind::Barrier;
  if (function.starts_with("file_"))
    return MpiKind::Io;
  if (function.starts_with("wait"))
    return MpiKind::Completion;
  if (function.starts_with('i')) // The same, without blocking.
    function.remove_prefix(1);
  if (startsWithAny(function, {"test", "probe", "mprobe"}))
    return MpiKind::Probe;
  if (startsWithAny(function, {"send", "ssend", "bsend", "rsend", "start"}))
    return MpiKind::Send;
  if (startsWithAny(function, {"recv", "mrecv"}))
    return MpiKind::Receive;
  return startsWithAny(function, {"allgather", "allreduce", "alltoall", "bcast", "exscan", "gather",
                                  "neighbor_", "reduce", "scan", "scatter"})
             ? MpiKind::Collective
             : MpiKind::Other;
}

bool onlyStarts(MpiKind kind, std::string_view function) {
  return (kind == MpiKind::Send || kind == MpiKind::Receive || kind == MpiKind::Collective) &&
         (startsWithAny(function, {"i", "start", "bsend"}) || function.ends_with("_init"));
}

bool holdsAllRanks(MpiKind kind, std::string_view function) {
  return kind == MpiKind::Barrier || kind == MpiKind::Startup ||
         (kind == MpiKind::Collective && startsWithAny(function, {"all", "reduce_scatter"}));
}

double unreturnedTimeOf(const Region &region) {
  Sum finished = region.mpi->unsized.nanoseconds;
  for (const auto &[sizeClass, size] : region.mpi->sizes)
    finished += size.nanoseconds;
  const Sum all = region.totals.nanoseconds;
  return region.totals.unfinished && all > finished ? double(all - finished) : 0;
}

void divideMpiTime(Report &report) {
  const Divider divider(report);
  const auto ranks = double(std::max({report.ranks, report.mpi->useful.mpiProcesses, uint64_t{1}}));
  for (size_t index = report.regions.size(); index-- > 0;) {
    const Region &region = report.regions[index];
    RegionMpi &mpi = *region.mpi;
    if (report.sites[region.site].callsMpi && !region.totals.lostItsTime())
      mpi.time.add(divider.sharesOf(region), double(mpi.ownNanoseconds) / ranks);
    (region.parent == noParent ? report.mpi->time : report.regions[region.parent].mpi->time)
        .add(mpi.time);
  }
}

} // namespace pragmeter
