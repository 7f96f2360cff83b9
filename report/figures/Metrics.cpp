#include "report/figures/Metrics.h"

#include "support/ShortList.h"
#include "support/Text.h"

#include <algorithm>

namespace pragmeter {
namespace {

using Kind = Metric::Kind;

struct Formula {
  std::string_view key;
  std::string_view heading;
  Kind kind;
  std::string_view top;
  std::string_view bottom;
};

// Of the formulas with one top, the first whose events were counted is used.
constexpr Formula formulas[] = {
    {"cpi", "CPI", Kind::Ratio, events::cycles, events::instructions},
    {"l1_miss_rate", "L1 miss", Kind::Fraction, events::l1Misses, events::l1Accesses},
    {"l1_miss_rate", "L1 miss", Kind::Fraction, events::l1Misses, events::loadsAndStores},
    {"l1_mpki", "L1 MPKI", Kind::PerThousand, events::l1Misses, events::instructions},
    {"l2_miss_rate", "L2 miss", Kind::Fraction, events::l2Misses, events::l2Accesses},
    {"l2_mpki", "L2 MPKI", Kind::PerThousand, events::l2Misses, events::instructions},
    {"l3_miss_rate", "L3 miss", Kind::Fraction, events::l3Misses, events::l3Accesses},
    {"l3_mpki", "L3 MPKI", Kind::PerThousand, events::l3Misses, events::instructions},
    {"branch_miss_rate", "Branch miss", Kind::Fraction, events::branchMisses, events::branches},
    {"branch_miss_rate", "Branch miss", Kind::Fraction, events::branchMisses,
     events::conditionalBranches},
    {"branch_mpki", "Branch MPKI", Kind::PerThousand, events::branchMisses, events::instructions},
    {"fp_gflops_per_second", "FP GFLOP/s", Kind::Rate, events::flops, events::flops},
    {"dp_gflops_per_second", "DP GFLOP/s", Kind::Rate, events::doubleFlops, events::doubleFlops},
    {"sp_gflops_per_second", "SP GFLOP/s", Kind::Rate, events::singleFlops, events::singleFlops},
};

} // namespace

void noteRegions(Report &report, std::string before, std::string_view after,
                 const std::function<bool(const Region &)> &affects) {
  constexpr size_t longestName = 64;
  ShortList names;
  for (const Region &region : report.regions)
    if (affects(region))
      names.add("'" + shorten(printable(report.sites[region.site].name), longestName) + "'");
  if (names.size())
    report.notes.push_back(before.append(" ").append(names.text()).append(after));
}

std::optional<double> ratio(std::optional<double> top, std::optional<double> bottom) {
  return top && bottom && *bottom > 0 ? std::optional(*top / *bottom) : std::nullopt;
}

std::optional<double> elapsedTimeOf(const Region &region) {
  const std::optional<double> time = region.totals.time();
  return time ? std::max(*time, region.turnsNanoseconds) : time;
}

std::optional<double> rateOf(const Region &region, std::optional<double> amount) {
  if (elapsedIsLowerBound(region) || region.staggered || region.threadsStaggered || region.cutShort)
    return std::nullopt;
  return ratio(amount, region.device ? region.device->workNanoseconds : elapsedTimeOf(region));
}

std::optional<double> nanosecondsPerIteration(const Region &region) {
  if (elapsedIsLowerBound(region) || region.threadsStaggered || !region.totals.time())
    return std::nullopt;
  return ratio(region.processNanoseconds, region.totals.known(region.totals.iterations));
}

Imbalance imbalanceOf(const Totals &totals) {
  if (!totals.longestBusyTime())
    return {};
  auto meanBusy = ratio(totals.busyTime(), totals.threads);
  return {meanBusy, totals.longestBusyTime(), ratio(totals.waitTime(), totals.threads),
          ratio(totals.longestBusyTime(), meanBusy)};
}

const RankSpread &balanceOf(const Report &report, const Region &region) {
  return report.measuresMpi && !report.sites[region.site].callsMpi ? region.busySpread
                                                                   : region.spread;
}

bool isDistorted(const Region &region) {
  return region.totals.threadTime() && region.costNanoseconds > *region.totals.threadTime() / 10;
}

std::optional<double> Metric::of(const Region &region) const {
  if (kind == Kind::Rate) // The host's counters have nothing to do with a kernel's time.
    return region.device && region.device->workNanoseconds != elapsedTimeOf(region)
               ? std::nullopt
               : rateOf(region, region.totals.counter(top));
  auto quotient = ratio(region.totals.counter(top), region.totals.counter(bottom));
  return quotient && kind == Kind::PerThousand ? *quotient * 1000 : quotient;
}

std::optional<size_t> findCounted(const Report &report, std::string_view name) {
  const size_t event = indexOfEvent(report.events, name);
  auto counted = [&](const Region &region) { return region.totals.counter(event).has_value(); };
  if (event == report.events.size() || std::ranges::none_of(report.regions, counted))
    return std::nullopt;
  return event;
}

std::vector<Metric> counterMetrics(const Report &report) {
  std::vector<Metric> metrics;
  for (const Formula &formula : formulas) {
    auto top = findCounted(report, formula.top);
    auto bottom = findCounted(report, formula.bottom);
    if (top && bottom && (metrics.empty() || metrics.back().top != *top))
      metrics.push_back({formula.key, formula.heading, formula.kind, *top, *bottom});
  }
  return metrics;
}

void noteDoubtfulFigures(Report &report) {
  constexpr std::string_view partly = ": some threads or ranks did not measure it";
  noteRegions(report, "no time is given for",
              ", and no Self for what encloses it: the time of some calls could not be told from "
              "that of other code",
              [](const Region &r) { return r.totals.timeUnknown != 0; });
  noteRegions(report, "no time is given for",
              ", and no Self for what encloses it: the profile has a time longer than its thread "
              "ran, which cannot be right",
              [](const Region &r) { return r.totals.timeIsImpossible; });
  for (size_t event = 0; event < report.events.size(); ++event)
    noteRegions(report, report.events[event].name + " has no total in", partly,
                [&](const Region &r) {
                  return event < r.totals.counters.size() &&
                         r.totals.isPartlyKnown(r.totals.counters[event]);
                });
  noteRegions(report, "the iteration count has no total in", partly,
              [](const Region &r) { return r.totals.isPartlyKnown(r.totals.iterations); });
  noteRegions(report, "barrier waiting has no total in", partly,
              [](const Region &r) { return r.totals.isPartlyKnown(r.totals.waitNanoseconds); });
  noteRegions(report, "work has no total in",
              ": a flops() or bytes() value was negative, infinite or not a number",
              [](const Region &r) {
                return r.totals.flops.state == Work::State::Invalid ||
                       r.totals.bytes.state == Work::State::Invalid;
              });

  bool countsFlops = std::ranges::any_of(counterMetrics(report),
                                         [](const Metric &m) { return m.kind == Kind::Rate; });
  const auto hasRate = [&](const Region &r) {
    return countsFlops || amountOf(r.totals.flops) || amountOf(r.totals.bytes);
  };
  noteRegions(report, "no rate is given for",
              ": its processes ran one after another, so its elapsed time is unknown",
              [&](const Region &r) { return r.staggered && hasRate(r); });
  noteRegions(report, "no rate is given for", ": its threads ran one after another",
              [&](const Region &r) {
                return r.threadsStaggered && !r.pooled &&
                       (hasRate(r) || r.totals.known(r.totals.iterations));
              });
  // Threads often miss each other in a short region, where nothing hangs on it.
  const auto matters = [&](const Region &r) {
    constexpr double leastShare = 0.01;
    return hasRate(r) || r.totals.threadTime() > leastShare * double(report.nanoseconds);
  };
  noteRegions(report, "threads took turns in",
              ": Time is the longest thread's, and Share and rates go by Elapsed",
              [&](const Region &r) { return tookTurns(r) && !r.queued && matters(r); });
  noteRegions(report, "no rate is given for",
              ": its threads seem to queue for it, so Elapsed and Share are lower bounds (>)",
              [&](const Region &r) { return r.queued && matters(r); });
  noteRegions(report, "no rate or mean is given for", ": a call did not run to its end",
              [&](const Region &r) { return r.totals.unfinished || (r.cutShort && hasRate(r)); });
  noteRegions(
      report, "no rate or imbalance is given for",
      ": so many threads came and went that they were pooled, and Share is a lower bound (>)",
      [](const Region &r) { return r.pooled; });

  // A few short calls are only marked. Many are worth the advice.
  constexpr Sum manyCalls = 1000;
  noteRegions(report, "measuring distorts",
              ": regions this small cost over a tenth of their time to measure; move the "
              "directive out to an enclosing loop",
              [&](const Region &r) {
                return r.measuredCalls >= manyCalls && isDistorted(r) &&
                       !report.sites[r.site].automatic && !report.sites[r.site].callsMpi;
              });
  if (anyRegion(report, [&](const Region &r) {
        return r.measuredCalls >= manyCalls && isDistorted(r) && report.sites[r.site].automatic &&
               !report.sites[r.site].callsMpi;
      }))
    report.notes.emplace_back("some automatic regions are too small to measure well; 'pragmeter "
                              "report --suggest-filter' writes a filter that leaves them out");
}

} // namespace pragmeter
