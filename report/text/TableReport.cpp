#include "report/text/TableReport.h"

#include "report/text/DeviceTables.h"
#include "report/text/RegionTable.h"
#include "report/text/WorkTables.h"
#include "support/Units.h"

#include <algorithm>

namespace pragmeter {
namespace {

bool always(const Region &) { return true; }

bool isEstimated(const Region &region) { return region.totals.untimedCalls != 0; }

std::string showEstimate(std::optional<double> nanoseconds, bool estimated) {
  return (estimated && nanoseconds ? "~" : "") + showDuration(nanoseconds);
}

std::string timeTables(const Report &report) {
  auto addCalls = [](RegionTable &table) {
    table.add("Mean",
              [](const Totals &t) { return showEstimate(t.meanCallTime(), t.untimedCalls != 0); });
    table.add("Min", [](const Totals &t) { return showDuration(t.minNanoseconds); });
    table.add("Max", [](const Totals &t) { return showDuration(t.maxNanoseconds); });
  };
  auto addSkipped = [&](RegionTable &table) {
    if (anyRegion(report, [](const Region &r) { return r.totals.skipped != 0; }))
      table.add("Skipped", [](const Totals &t) { return showCount(t.skipped); });
  };
  auto mainTable = [&](bool withCalls) {
    RegionTable table(report, "Region", always);
    table.add("Calls", [](const Totals &t) { return showCount(t.calls); });
    if (withCalls)
      addSkipped(table);
    table.add("Time", [](const Totals &t) { return showEstimate(t.time(), t.untimedCalls != 0); });
    if (anyRegion(report, isEstimated))
      table.add("Error", [](const Totals &t) {
        return t.untimedCalls ? showPercent(ratio(t.errorNanoseconds, t.time())) : "";
      });
    table.add("Share",
              [&](const Totals &t) { return showPercent(ratio(t.time(), report.nanoseconds)); });
    table.addForRegions(
        "Self", [](const Region &r) { return showEstimate(r.totals.selfTime(), r.holdsEstimate); });
    addDeviceColumns(table, report);
    if (withCalls)
      addCalls(table);
    table.addForRegions("Source", [&](const Region &r) { return sourceOf(report.sites[r.site]); })
        .alignLeft = true;
    return table;
  };
  if (RegionTable whole = mainTable(true); whole.fitsOneBlock())
    return whole.render();

  // Long names matter more than having everything in one table.
  RegionTable calls(report, "Single calls",
                    [](const Region &r) { return r.totals.calls > 1 || r.totals.skipped != 0; });
  addSkipped(calls);
  addCalls(calls);
  constexpr size_t labelRoom = 26;
  return mainTable(false).render(labelRoom) + calls.render();
}

void addCounterColumns(RegionTable &table, const Report &report) {
  for (size_t index = 0; index < report.events.size(); ++index) {
    const Event &event = report.events[index];
    table.add(printable(event.name),
              [&](const Totals &t) { return showCounter(event, t.counter(index)); });
  }
}

std::string counterTable(const Report &report) {
  if (report.events.empty())
    return {};
  RegionTable table(report, "Counters", always);
  for (const Metric &metric : counterMetrics(report))
    table.addForRegions(std::string(metric.heading), [&](const Region &r) {
      return metric.kind == Metric::Kind::Fraction ? showPercent(metric.of(r))
                                                   : showNumber(metric.of(r));
    });
  addCounterColumns(table, report);
  return table.render();
}

std::string threadTable(const Report &report) {
  RegionTable table(report, "Threads", [](const Region &r) { return r.threaded; });
  table.addForRegions("Count", [](const Region &r) {
    return showCount(r.pooled ? std::nullopt : std::optional(r.totals.threads));
  });
  table.add("Summed", [](const Totals &t) { return showDuration(t.threadTime()); });
  table.add("Mean busy", [](const Totals &t) { return showDuration(imbalanceOf(t).meanBusy); });
  table.add("Max busy", [](const Totals &t) { return showDuration(imbalanceOf(t).maxBusy); });
  table.add("Mean wait", [](const Totals &t) { return showDuration(imbalanceOf(t).meanWait); });
  table.add("Max/mean", [](const Totals &t) { return showNumber(imbalanceOf(t).maxOverMean); });
  return table.render();
}

std::string rankTable(const Report &report) {
  if (report.ranks < 2)
    return {};
  RegionTable table(report, report.measuresMpi ? "Ranks, without waiting" : "Ranks",
                    [](const Region &r) { return r.spread.ranks != 0; });
  auto add = [&](const char *title, auto cellOf) {
    table.addForRegions(title, [&](const Region &r) { return cellOf(balanceOf(report, r)); });
  };
  add("Count", [](const RankSpread &s) { return showCount(s.ranks); });
  add("Min", [](const RankSpread &s) { return showDuration(s.minNanoseconds); });
  add("Mean", [](const RankSpread &s) { return showDuration(s.meanNanoseconds()); });
  add("Max", [](const RankSpread &s) { return showDuration(s.maxNanoseconds); });
  add("Max/mean",
      [](const RankSpread &s) { return showNumber(ratio(s.maxNanoseconds, s.meanNanoseconds())); });
  add("Slowest", [](const RankSpread &s) { return "rank " + std::to_string(s.slowestRank); });
  if (report.measuresMpi)
    table.addForRegions("Mean wait", [](const Region &r) {
      return showDuration(r.spread.meanNanoseconds() - r.busySpread.meanNanoseconds());
    });
  return table.render();
}

std::string breakdownTable(const Report &report) {
  if (!hasMembers(report.breakdown))
    return {};
  RegionTable table(report, report.breakdown == Breakdown::Thread ? "By thread" : "By rank", always,
                    true);
  table.add("Calls", [](const Totals &t) { return showCount(t.calls); });
  table.add("Time", [](const Totals &t) { return showDuration(t.time()); });
  table.add("Self", [](const Totals &t) { return showDuration(t.selfTime()); });
  table.add("Busy", [](const Totals &t) { return showDuration(t.busyTime()); });
  table.add("Wait", [](const Totals &t) { return showDuration(t.waitTime()); });
  if (anyRegion(report, [](const Region &r) { return r.totals.iterations.parts != 0; }))
    table.add("Iterations", [](const Totals &t) { return showCount(t.known(t.iterations)); });
  addCounterColumns(table, report);
  return table.render();
}

std::string footnotes(const Report &report) {
  std::string text;
  if (anyRegion(report, isDistorted))
    text += distortedLegend;
  if (anyRegion(report, isEstimated))
    text += "~ Estimated from a random sample of the calls, to within Error. Counts are exact.\n";
  if (const auto minor = std::ranges::count_if(report.regions, &Region::isMinor))
    text += "Automatic regions under 1% of the run are left out (" + showCount(minor) +
            "); 'pragmeter report --all' shows them.\n";
  for (const std::string &note : report.notes)
    text += wrap("note: ", printable(note));
  return text.empty() ? text : "\n" + text;
}

} // namespace

std::string headline(const Report &report) {
  std::string text = shorten(printable(report.program), 40);
  auto add = [&](const std::string &part) { text.append(text.empty() ? "" : ", ").append(part); };
  if (!report.scope.empty())
    add(report.scope);
  else if (report.ranks && report.jobSize > report.ranks)
    add(showCount(report.ranks) + " of " + showCountOf(*report.jobSize, "rank", "ranks"));
  else if (report.ranks)
    add(showCountOf(report.ranks, "rank", "ranks"));
  if (report.processes > std::max<uint64_t>(report.ranks, 1))
    add(showCountOf(report.processes, "process", "processes"));
  if (report.threads > report.processes)
    add(showCountOf(report.threads, "thread", "threads"));
  add(showDuration(report.nanoseconds) + (report.complete ? "" : " (incomplete)"));
  return wrap("Pragmeter: ", text);
}

std::string tableReport(const Report &report) {
  std::string text = headline(report);
  if (report.regions.empty())
    return text + "\nNo region was entered.\n" + deviceBreakdown(report) + footnotes(report);
  for (auto section : {timeTables, deviceTables, workTables, counterTable, threadTable, rankTable,
                       breakdownTable, deviceBreakdown, footnotes})
    text += section(report);
  return text;
}

} // namespace pragmeter
