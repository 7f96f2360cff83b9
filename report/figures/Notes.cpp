#include "report/figures/Notes.h"

#include "report/figures/Metrics.h"
#include "support/ShortList.h"
#include "support/Text.h"

namespace pragmeter {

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

  bool countsFlops = std::ranges::any_of(
      counterMetrics(report), [](const Metric &m) { return m.kind == Metric::Kind::Rate; });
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
