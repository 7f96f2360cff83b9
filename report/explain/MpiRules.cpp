#include "report/explain/MpiRules.h"

#include "report/figures/Metrics.h"
#include "report/figures/Mpi.h"
#include "report/text/SiteNames.h"
#include "support/Format.h"
#include "support/Units.h"

#include <algorithm>

namespace pragmeter {
namespace {

constexpr std::string_view waitingVerdict = "waiting in MPI";
/// Below this, a call's time is mostly latency.
constexpr double smallBytes = 4096;

double excessOf(const RankSpread &spread, uint64_t ranks) {
  return double(spread.maxNanoseconds) - double(spread.sumNanoseconds) / double(ranks);
}

/// A rank that works longer than the others.
struct Lateness {
  const Region *region = nullptr; ///< Null if no region shows it.
  const RankSpread *work = nullptr;
};

class MpiJudge {
public:
  MpiJudge(const Report &report, const Hotspot &hotspot)
      : report(report), path(*hotspot.paths[0]), kind(path.mpi->kind),
        function(mpiFunctionOf(report.sites[hotspot.site])),
        ranks(std::max<uint64_t>(report.ranks, 1)), weight(hotspot.weightNanoseconds) {
    for (const Region *region : hotspot.paths) {
      time.add(region->mpi->time);
      calls += double(region->totals.calls);
      nanoseconds += double(region->totals.nanoseconds);
      for (const auto &[sizeClass, size] : region->mpi->sizes) {
        sized.add(size);
        if (size.nanoseconds > costliest.nanoseconds)
          costliest = size;
      }
    }
  }

  std::optional<Explanation> judge() const {
    if (time.total() <= 0)
      return std::nullopt;
    const double most = std::max({time.startup, time.waiting, time.transfer, time.other});
    if (most == time.other && kind == MpiKind::Other)
      return std::nullopt;
    Explanation result = kind == MpiKind::Io     ? usesFiles()
                         : most == time.startup  ? startsUp()
                         : most == time.waiting  ? waits()
                         : most == time.transfer ? transfers()
                                                 : cannotTell();
    result.figures = figures();
    return result;
  }

private:
  double shareOf(double part) const { return std::clamp(part / time.total(), 0.0, 1.0); }
  /// A run gets shorter by what the mean rank saves: a send and its receive run side by side.
  double gainOf(double saved) const { return std::min(ratio(saved, weight).value_or(0), 1.0); }
  std::optional<double> meanCall() const { return ratio(nanoseconds, calls); }
  /// Of the calls that take most of the time.
  std::optional<double> bytesOfCall() const { return ratio(costliest.bytes, costliest.calls); }
  std::string rate() const {
    return showAmount(ratio(double(costliest.bytes) * 1e9, costliest.nanoseconds), "B/s");
  }
  std::string quoted(uint32_t site) const { return "'" + placedNames(report.sites)[site] + "'"; }

  std::vector<std::string> figures() const {
    std::vector<std::string> all;
    if (path.spread.ranks)
      all.push_back(showCountOf(path.spread.ranks, "rank", "ranks"));
    all.push_back(showCountOf(Sum(calls), "call", "calls") + " of " + showDuration(meanCall()));
    if (sized.bytes)
      all.push_back(showAmount(double(sized.bytes), "B") + " in all");
    for (const auto &[part, name] :
         {std::pair(time.waiting, "waiting"), {time.transfer, "transfer"}})
      if (part > 0)
        all.push_back(showPercent(shareOf(part)) + ' ' + name);
    return all;
  }

  Explanation startsUp() const {
    const bool ends = function.ends_with("finalize");
    return {Limit::MpiStartup,
            ends ? "MPI shut-down" : "MPI start-up",
            fmt::format("{} the MPI library takes {} once, however long the run is",
                        ends ? "closing" : "starting", showDuration(time.startup)),
            {"judge speed and scaling by a longer run, or by the region of the main loop"}};
  }

  Explanation usesFiles() const {
    constexpr double largeAccess = 1 << 20;
    Explanation result{Limit::Blocked, "waiting for files", {}, {}};
    const std::optional<double> bytes = bytesOfCall();
    if (!(bytes > 0)) {
      result.reason = "its calls take " + showDuration(meanCall()) +
                      " each, for the file system or for other ranks";
      result.advice = {"call it less often: keep one file open for many accesses"};
      return result;
    }
    result.reason = fmt::format("its calls move {} each to or from a file, at {} for a rank",
                                showAmount(bytes, "B"), rate());
    if (bytes < largeAccess)
      result.advice.emplace_back("read or write in fewer and larger pieces");
    if (function.find("_all") == function.npos && function.find("_ordered") == function.npos &&
        ranks > 1)
      result.advice.emplace_back("use a collective form, so that MPI can join the ranks' pieces");
    result.advice.emplace_back("access files less often, or stripe them over more servers");
    return result;
  }

  Explanation cannotTell() const {
    if (!hasAllRanks(report))
      return {Limit::Unknown,
              "cannot tell",
              "waiting can be told from transfer only with the figures of all ranks",
              {"merge the profiles of the whole job with 'pragmeter report'"}};
    return {Limit::Unknown,
            "cannot tell",
            "its bytes are unknown, so a large message looks like a partner that is always late",
            {}};
  }

  Explanation transfers() const {
    Explanation result{Limit::MpiTransfer, "communication-bound", {}, {}, gainOf(time.transfer)};
    const std::optional<double> bytes = bytesOfCall();
    const bool reduces = function.find("reduce") != function.npos;
    result.reason = fmt::format("its calls take {} even where no rank is late",
                                showDuration(shareOf(time.transfer) * nanoseconds / calls));
    if (bytes >= smallBytes) {
      result.reason = fmt::format("its calls move {} each, at {} for a rank, and wait little",
                                  showAmount(bytes, "B"), rate());
      result.advice = {kind == MpiKind::Collective
                           ? "move less data: only the part that each rank needs, or in lower "
                             "precision"
                           : "move less data: give each rank a compact part with little surface, "
                             "or send in lower precision"};
      if (kind != MpiKind::Completion && !onlyStarts(kind, function))
        result.advice.emplace_back("start it without blocking, and work while the data moves");
      return result;
    }
    if (bytes)
      result.reason = fmt::format("its calls move only {} each, so their {} is latency",
                                  showAmount(bytes, "B"), showDuration(meanCall()));
    if (reduces)
      result.advice = {"reduce less often: put several values into one call, or test for "
                       "convergence only every few steps",
                       "overlap it with work, by its non-blocking form"};
    else if (kind == MpiKind::Collective)
      result.advice = {"call it less often, or overlap it with work by its non-blocking form"};
    else if (bytes > 0 && !mayFinishCollective())
      result.advice = {"send fewer and larger messages: pack what goes to one partner together"};
    else
      result.advice = {"overlap it with work: start early, and wait as late as possible"};
    return result;
  }

  /// A wait or a test does not tell what kind of request it had.
  bool mayFinishCollective() const {
    return (kind == MpiKind::Completion || kind == MpiKind::Probe) &&
           anyRegion(report, [&](const Region &region) {
             return region.mpi->kind == MpiKind::Collective &&
                    onlyStarts(region.mpi->kind, mpiFunctionOf(report.sites[region.site]));
           });
  }

  Explanation waits() const {
    Explanation result{Limit::MpiWait, waitingVerdict, {}, {}, gainOf(time.waiting)};
    const SizeTotals &any = sized.calls ? sized : path.mpi->unsized;
    const std::string lead = kind == MpiKind::Barrier ? "a barrier carries no data"
                             : kind == MpiKind::Probe
                                 ? "it polls for messages that have not come"
                                 : showPercent(shareOf(time.waiting)) + " of its time is waiting";
    constexpr double longestSynchronising = 20e3;
    if (const double open = unreturnedTimeOf(path); open > nanoseconds / 2) {
      result.reason =
          showPercent(open / nanoseconds) + " of its time is in calls that never returned";
      result.advice = {"look for a rank that died, or that waits in another call: --by=rank shows "
                       "where each spent its time"};
    } else if (kind == MpiKind::Barrier &&
               meanCall() < std::min(2 * any.promptNanoseconds, longestSynchronising)) {
      result.reason = fmt::format("{} and no rank is late, but synchronising takes {} a call", lead,
                                  showDuration(meanCall()));
      result.advice = {"remove the barrier if no result depends on it"};
    } else if (!hasAllRanks(report)) {
      result.reason = lead + "; only the figures of all ranks can tell for whom";
      result.advice = {"merge the profiles of the whole job with 'pragmeter report'"};
    } else if (ranks == 1) {
      result.reason = lead + ", though there is no other rank";
      result.advice = {"skip the call where the job has one rank"};
    } else if (const std::optional<Lateness> late = findLateness()) {
      const std::string where = late->region ? " in " + quoted(late->region->site) : "";
      result.reason =
          fmt::format("{}, and the others wait for rank {}, which works {}{} against a mean of {}",
                      lead, late->work->slowestRank, showDuration(late->work->maxNanoseconds),
                      where, showDuration(double(late->work->sumNanoseconds) / double(ranks)));
      result.advice = {fmt::format("divide the work{} more evenly among the ranks{}", where,
                                   late->region ? "" : "; a region around it shows where it is")};
      // With even work, all ranks would be done at the mean.
      result.gain = std::min(result.gain, gainOf(excessOf(*late->work, ranks)));
    } else if (hasSteadyLatecomer()) {
      result.reason = fmt::format(
          "{}, and the others wait for rank {}, which spends only {} here against a mean of {}",
          lead, path.spread.fastestRank, showDuration(path.spread.minNanoseconds),
          showDuration(path.spread.meanNanoseconds()));
      result.advice = {"divide the work" + before() + " more evenly among the ranks"};
    } else if (path.totals.calls <= path.spread.ranks) {
      result.reason = lead + ", as the ranks come to it at different times";
      result.advice = {"divide the work" + before() + " more evenly among the ranks"};
    } else {
      result.reason = lead + ", and the imbalance moves: no one rank is behind in total, and "
                             "which one is late changes from call to call";
      result.advice = {"balance the work" + before() + " within each step, not only in total",
                       kind == MpiKind::Barrier
                           ? "remove the barrier if no result depends on it"
                           : "let ranks run ahead: start the call without blocking, and wait as "
                             "late as possible"};
    }
    return result;
  }

  std::string before() const {
    const std::optional<uint32_t> site = path.mpi->siteBefore;
    return site ? " in " + quoted(*site) : " before this call";
  }

  /// The rank that always comes last spends the least time in the call.
  bool hasSteadyLatecomer() const {
    const RankSpread &spread = path.spread;
    return spread.ranks == ranks && holdsAllRanks(kind, function) &&
           spread.meanNanoseconds() - double(spread.minNanoseconds) >= path.mpi->time.waiting / 2;
  }

  /// Whether a rank's extra work is enough for half of the waiting here.
  bool explainsWaiting(const RankSpread &work) const {
    const RankSpread &here = path.spread;
    if (!work.ranks || excessOf(work, ranks) < path.mpi->time.waiting / 2)
      return false;
    // A rank that waits here longest is not the late one.
    return here.slowestRank != work.slowestRank ||
           (here.ranks > 1 && here.maxNanoseconds == here.minNanoseconds);
  }

  /// How many regions enclose both it and the call.
  uint32_t sharedDepth(const Region &region) const {
    const auto parentOf = [&](const Region *one) {
      return one->parent == noParent ? nullptr : &report.regions[one->parent];
    };
    const Region *one = &region, *other = &path;
    while (one && other && one != other) {
      const Region *&deeper = one->depth > other->depth ? one : other;
      deeper = parentOf(deeper);
    }
    return one && other ? one->depth + 1 : 0;
  }

  /// The innermost region that explains the waiting; of several, the nearest before the call.
  std::optional<Lateness> findLateness() const {
    const bool isSteady = hasSteadyLatecomer();
    // Where all ranks meet and all wait, work that is uneven in total has its effect elsewhere.
    if (!isSteady && path.spread.ranks == ranks && holdsAllRanks(kind, function))
      return std::nullopt;
    std::vector<char> holdsOne(report.regions.size());
    const Region *best = nullptr;
    const auto merit = [&](const Region &region) {
      return std::tuple(isSteady && region.busySpread.slowestRank == path.spread.fastestRank,
                        sharedDepth(region), &region < &path, &region);
    };
    for (size_t index = report.regions.size(); index-- > 0;) {
      const Region &region = report.regions[index];
      const bool explains =
          !report.sites[region.site].callsMpi && explainsWaiting(region.busySpread);
      if (explains && !holdsOne[index] && (!best || merit(region) > merit(*best)))
        best = &region;
      if (region.parent != noParent)
        holdsOne[region.parent] |= explains || holdsOne[index];
    }
    if (best)
      return Lateness{best, &best->busySpread};
    const RankSpread &all = report.mpi->useful.outsideMpi;
    return explainsWaiting(all) ? std::optional(Lateness{nullptr, &all}) : std::nullopt;
  }

  const Report &report;
  const Region &path; ///< The one with the most time.
  const MpiKind kind;
  const std::string function;
  const uint64_t ranks;
  const double weight; ///< The site's time on the rank that spends most there.
  // Over all paths.
  MpiTime time;
  double calls = 0, nanoseconds = 0;
  SizeTotals sized, costliest;
};

} // namespace

std::optional<Explanation> judgeMpi(const Report &report, const Hotspot &hotspot) {
  if (!report.mpi || !report.sites[hotspot.site].callsMpi)
    return std::nullopt;
  return MpiJudge(report, hotspot).judge();
}

} // namespace pragmeter
