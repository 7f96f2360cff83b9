// Limits of threads and ranks that wait for each other, or for a CPU.
#include "report/explain/Judge.h"
#include "report/figures/Metrics.h"
#include "support/Format.h"
#include "support/Units.h"

namespace pragmeter {
namespace {

constexpr double unevenFactor = 1.25;
/// With more waiting for a CPU, the differences between threads say nothing of their work.
constexpr double mostCpuWait = 0.1;

} // namespace

Judge::Ruling Judge::sharesCores() const {
  const Ruling ofMpi = inMpi();
  if (site.callsMpi && (!ofMpi || ofMpi->limit == Limit::MpiStartup))
    return std::nullopt;
  const std::optional<Misplacement> &found = report.usage.misplacement;
  const double waited = own.cpuWaitShare();
  // What one thread waits for a CPU, the others of its team or job wait for it.
  const bool isParallel = region.threaded || region.spread.ranks > 1 || site.callsMpi;
  if (found && found->kind == Misplacement::Kind::Shared && (waited >= 0.2 || isParallel))
    return Explanation{Limit::CpuShared,
                       "sharing a core",
                       found->text,
                       {found->remedy},
                       std::max(waited, cpuWaitShareOf(report).value_or(0))};
  const bool waitsForOthers = site.callsMpi || own.waitShare() >= 1 - 1 / unevenFactor;
  constexpr double mostlyWaiting = 0.45;
  if (!(waitsForOthers || waited >= mostlyWaiting) || !found ||
      found->kind != Misplacement::Kind::Disturbed)
    return std::nullopt;
  return Explanation{Limit::CpuShared,
                     "sharing a core",
                     found->text,
                     {found->remedy},
                     cpuWaitShareOf(report).value_or(0)};
}

Judge::Ruling Judge::runsAlone() const {
  constexpr double leastShare = 0.5;
  if (own.serialShare < leastShare || own.blockedShare() > 0.5 || site.callsMpi)
    return std::nullopt;
  return Explanation{
      Limit::Serial,
      "serial",
      fmt::format("one thread works for {} of its time, while the rest of its team of "
                  "{:.0f} is idle",
                  showPercent(own.serialShare), own.teamSize),
      {region.threaded   ? "make its parallel regions fewer and longer, and move the serial work "
                           "between them inside"
       : flags.isFortran ? "divide its loop among the threads, with `!$omp parallel do`"
                         : "divide its loop among the threads, with `#pragma omp parallel for`"},
      own.serialShare * (1 - 1 / own.teamSize)};
}

Judge::Ruling Judge::unevenThreads() const {
  const Imbalance imbalance = imbalanceOf(region.totals);
  const bool waits = own.waitShare() >= 1 - 1 / unevenFactor;
  // Threads that are no team wait where we cannot see it.
  const bool differ =
      own.teamSize <= 1 && imbalance.maxOverMean >= unevenFactor && !tookTurns(region);
  if (!region.threaded || !(waits || differ) || own.cpuWaitShare() > mostCpuWait || site.callsMpi ||
      (!waits && unevenRanks()))
    return std::nullopt;
  const double gain = waits ? own.waitShare() : 1 - 1 / imbalance.maxOverMean.value_or(1);
  // In so short a region, what differs is who starts and wakes the others.
  constexpr double shortCall = 20'000;
  if (imbalance.maxOverMean >= unevenFactor &&
      region.totals.meanCallTime().value_or(shortCall) >= shortCall)
    return Explanation{
        Limit::Imbalance,
        "imbalanced",
        fmt::format("its busiest thread works {}, {} times the mean of {}",
                    showDuration(imbalance.maxBusy), showNumber(imbalance.maxOverMean),
                    showDuration(imbalance.meanBusy)),
        {own.teamSize > 1
             ? "if iterations differ in cost, use schedule(dynamic) or schedule(static, 1); "
               "move work out of `single` and `master`"
             : "divide the work more evenly; --by=thread shows each thread's share"},
        gain};
  return Explanation{Limit::Imbalance,
                     "imbalanced",
                     "its threads wait in barriers for " + showPercent(gain) + " of its time",
                     {"have fewer barriers, with `nowait` or one parallel region around several "
                      "loops; keep short loops serial"},
                     gain};
}

Judge::Ruling Judge::unevenRanks() const {
  const RankSpread &spread = balanceOf(report, region);
  const double factor = maxOverMeanOf(spread).value_or(1);
  if (factor < unevenFactor || own.cpuWaitShare() > mostCpuWait || site.callsMpi)
    return std::nullopt;
  return Explanation{Limit::Imbalance,
                     "imbalanced",
                     fmt::format("rank {} {} {}, against a mean of {}", spread.slowestRank,
                                 report.measuresMpi ? "works" : "takes",
                                 showDuration(spread.maxNanoseconds),
                                 showDuration(spread.meanNanoseconds())),
                     {"divide the work more evenly; --by=rank shows each rank's share"},
                     1 - 1 / factor};
}

} // namespace pragmeter
