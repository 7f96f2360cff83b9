#include "report/figures/Metrics.h"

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

std::optional<double> maxOverMeanOf(const RankSpread &spread) {
  return spread.ranks ? ratio(spread.maxNanoseconds, spread.meanNanoseconds()) : std::nullopt;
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

} // namespace pragmeter
