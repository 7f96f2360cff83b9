#include "report/text/TableReport.h"

#include "report/text/DeviceTables.h"
#include "report/text/RegionTable.h"
#include "report/text/SystemTables.h"
#include "report/text/WorkTables.h"
#include "support/Units.h"

#include <algorithm>

namespace pragmeter {
namespace {

bool always(const Region &) { return true; }

bool isEstimated(const Region &region) { return region.totals.untimedCalls != 0; }

std::string timeTables(const Report &report) {
  const char *skipped =
      anyRegion(report, [](const Region &r) { return r.totals.skipped != 0; }) ? "skipped" : "";
  constexpr const char *ofOneCall = "mean_seconds min_seconds max_seconds";
  auto mainTable = [&](bool withCalls) {
    RegionTable table(report, "Region", always);
    table.addFigures("calls");
    table.addFigures(withCalls ? skipped : "");
    table.addFigures(anyRegion(report, isEstimated) ? "seconds relative_error" : "seconds");
    table.addFigures("share self_seconds");
    addDeviceColumns(table, report);
    table.addFigures(withCalls ? ofOneCall : "");
    table.add("Source", [&](auto &s) { return sourceOf(report.sites[s.region.site]); }, true);
    return table;
  };
  if (RegionTable whole = mainTable(true); whole.fitsOneBlock())
    return whole.render();

  // Long names matter more than having everything in one table.
  RegionTable calls(report, "Single calls",
                    [](const Region &r) { return r.totals.calls > 1 || r.totals.skipped != 0; });
  calls.addFigures(skipped);
  calls.addFigures(ofOneCall);
  constexpr size_t labelRoom = 26;
  return mainTable(false).render(labelRoom) + calls.render();
}

std::string counterTable(const Report &report) {
  if (report.events.empty())
    return {};
  RegionTable table(report, "Counters", always);
  table.addFigures("derived events");
  return table.render();
}

std::string threadTable(const Report &report) {
  RegionTable table(report, "Threads", [](const Region &r) { return r.threaded; });
  table.addFigures("thread_count thread_seconds");
  table.addFigures(anyRegion(report, tookTurns) ? "elapsed_seconds" : "");
  table.addFigures("mean_busy_seconds max_busy_seconds mean_wait_seconds max_over_mean");
  return table.render();
}

std::string rankTable(const Report &report) {
  if (report.ranks < 2)
    return {};
  RegionTable table(report, report.measuresMpi ? "Ranks, without waiting" : "Ranks",
                    [](const Region &r) { return r.spread.ranks != 0; });
  table.addFigures("rank_count rank_min_seconds rank_mean_seconds rank_max_seconds "
                   "rank_max_over_mean slowest_rank");
  table.addFigures(report.measuresMpi ? "rank_wait_seconds" : "");
  return table.render();
}

std::string breakdownTable(const Report &report) {
  if (!hasMembers(report.breakdown))
    return {};
  RegionTable table(report, report.breakdown == Breakdown::Thread ? "By thread" : "By rank", always,
                    true);
  table.addFigures("calls seconds self_seconds busy_seconds wait_seconds");
  if (anyRegion(report, [](const Region &r) { return r.totals.iterations.parts != 0; }))
    table.addFigures("iterations");
  table.addFigures("events");
  return table.render();
}

} // namespace

bool isSmall(const Report &report) {
  constexpr size_t mostPaths = 16;
  return report.regions.size() <= mostPaths &&
         !anyRegion(report, [&](const Region &r) { return report.sites[r.site].automatic; });
}

std::string notesOf(const Report &report) {
  std::string text;
  for (const std::string &note : report.notes)
    text += wrap("note: ", printable(note));
  return text;
}

std::string footnotes(const Report &report) {
  std::string text;
  const auto anyShown = [&](auto test) {
    return anyRegion(report, [&](const Region &r) { return !r.isMinor && test(r); });
  };
  if (anyShown(isDistorted))
    text += distortedLegend;
  if (anyShown(isEstimated))
    text += "~ Estimated from a random sample of the calls, to within Error. Counts are exact.\n";
  if (const auto minor = std::ranges::count_if(report.regions, &Region::isMinor))
    text += "Automatic regions under 1% of the run are left out (" + showCount(minor) +
            "); 'pragmeter report --all' shows them.\n";
  text += notesOf(report);
  return text.empty() ? text : "\n" + text;
}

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
  return headline(report) + tablesOf(report) + footnotes(report);
}

std::string tablesOf(const Report &report) {
  std::string text;
  if (report.regions.empty())
    return text + "\nNo region was entered.\n" + deviceBreakdown(report);
  for (auto section : {timeTables, deviceTables, workTables, counterTable, threadTable, rankTable,
                       breakdownTable, deviceBreakdown, systemTables})
    text += section(report);
  return text;
}

} // namespace pragmeter
