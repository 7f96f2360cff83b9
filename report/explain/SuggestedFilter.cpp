#include "report/explain/SuggestedFilter.h"

#include "report/figures/Metrics.h"
#include "support/Filter.h"
#include "support/Format.h"
#include "support/Text.h"
#include "support/Units.h"

#include <algorithm>
#include <map>

namespace pragmeter {
namespace {

constexpr double manyCalls = 10'000, shortNanoseconds = 1000, manyIterations = 100;

struct Demand {
  double calls = 0, nanoseconds = 0;
  bool mustStay = false;
};

} // namespace

std::string suggestFilter(const Report &report) {
  // A rule matches by name, so sites that share one are judged together.
  std::map<std::string, Demand> byName;
  for (const Region &region : report.regions) {
    const Site &site = report.sites[region.site];
    Demand &demand = byName[site.name];
    const Totals &totals = region.totals;
    demand.calls += double(totals.calls);
    demand.nanoseconds += double(totals.callerNanoseconds);
    // A recursive function is short in each call, but may be all that shows of a long computation.
    const bool isLongInAll = totals.recursiveCalls != 0 && region.parent == noParent;
    demand.mustStay |= !site.automatic || site.callsMpi || isLongInAll || totals.lostItsTime();
  }
  // Where most calls are short, a few long ones may still be where the time goes.
  for (const Region &region : report.regions)
    if (ratio(region.totals.known(region.totals.iterations), region.totals.calls) > manyIterations)
      for (const Region *at = &region; at;
           at = at->parent == noParent ? nullptr : &report.regions[at->parent])
        byName[report.sites[at->site].name].mustStay = true;
  std::vector<std::pair<std::string, Demand>> chosen;
  for (const auto &[name, demand] : byName)
    if (!demand.mustStay && demand.calls >= manyCalls &&
        demand.nanoseconds < shortNanoseconds * demand.calls)
      chosen.emplace_back(name, demand);
  std::ranges::sort(chosen, {},
                    [](const auto &entry) { return std::pair(-entry.second.calls, entry.first); });

  std::string text =
      fmt::format("# Automatic regions of {} with at least {} calls of under {} each{}.\n"
                  "# Build with --filter=FILE, or run with PRAGMETER_FILTER=FILE.\n",
                  printable(report.program), showCount(Sum(manyCalls)),
                  showDuration(shortNanoseconds), chosen.empty() ? ": none" : "");
  for (const auto &[name, demand] : chosen)
    text +=
        fmt::format("exclude name {:<40}  # {} calls of {}\n", Filter::literal(name),
                    showCount(Sum(demand.calls)), showDuration(demand.nanoseconds / demand.calls));
  return text;
}

} // namespace pragmeter
