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

bool wasSkipped(const Region &region) { return region.totals.skipped != 0; }

constexpr const char *ofOneCall = "mean_seconds min_seconds max_seconds";

RegionTable mainTable(const Tree &tree, Tree::Place place, bool withCalls) {
  const Report &report = tree.report;
  RegionTable table(tree, "Region", always, place);
  table.addFigures("calls");
  table.addFigures((withCalls || !tree.isSmall) && anyRegion(report, wasSkipped) ? "skipped" : "");
  const auto showsError = [](const Region &r) { return !r.isMinor && isEstimated(r); };
  table.addFigures(anyRegion(report, showsError) ? "seconds relative_error" : "seconds");
  table.addFigures("share self_seconds");
  addDeviceColumns(table, report);
  table.addFigures(withCalls ? ofOneCall : "");
  table.add("Source", [&](auto &s) { return sourceOf(report.sites[s.region.site]); }, true);
  return table;
}

std::string singleCallTable(const Tree &tree) {
  RegionTable table(tree, "Single calls",
                    [](const Region &r) { return r.totals.calls > 1 || wasSkipped(r); });
  table.addFigures(tree.isSmall && anyRegion(tree.report, wasSkipped) ? "skipped" : "");
  table.addFigures(ofOneCall);
  return table.render();
}

std::string timeTables(const Tree &tree) {
  using enum Tree::Place;
  constexpr size_t labelRoom = 12; // A name can go on a line of its own; a column cannot.
  if (!tree.isSmall)
    return mainTable(tree, InColumn, false).render(labelRoom);
  if (const RegionTable whole = mainTable(tree, InName, true); whole.fitsOneBlock())
    return whole.render();
  // Long names matter more than having everything in one table.
  const bool placesFit = mainTable(tree, InName, false).fitsOneBlock();
  return mainTable(tree, placesFit ? InName : InColumn, false).render(labelRoom) +
         singleCallTable(tree);
}

std::string counterTable(const Tree &tree) {
  const Report &report = tree.report;
  if (report.events.empty())
    return {};
  RegionTable table(tree, "Counters", always);
  table.addFigures("derived events");
  return table.render();
}

std::string threadTable(const Tree &tree) {
  const Report &report = tree.report;
  RegionTable table(tree, "Threads", [](const Region &r) { return r.threaded; });
  table.addFigures("thread_count thread_seconds");
  table.addFigures(anyRegion(report, tookTurns) ? "elapsed_seconds" : "");
  table.addFigures("mean_busy_seconds max_busy_seconds mean_wait_seconds max_over_mean");
  return table.render();
}

std::string rankTable(const Tree &tree) {
  const Report &report = tree.report;
  if (report.ranks < 2)
    return {};
  RegionTable table(tree, report.measuresMpi ? "Ranks, without waiting" : "Ranks",
                    [](const Region &r) { return r.spread.ranks != 0; });
  table.addFigures("rank_count rank_min_seconds rank_mean_seconds rank_max_seconds "
                   "rank_max_over_mean slowest_rank");
  table.addFigures(report.measuresMpi ? "rank_wait_seconds" : "");
  return table.render();
}

std::string breakdownTable(const Tree &tree) {
  const Report &report = tree.report;
  if (!hasMembers(report.breakdown))
    return {};
  RegionTable table(tree, report.breakdown == Breakdown::Thread ? "By thread" : "By rank", always,
                    Tree::Place::InName, /*withMembers=*/true);
  table.addFigures("calls seconds self_seconds busy_seconds wait_seconds");
  if (anyRegion(report, [](const Region &r) { return r.totals.iterations.parts != 0; }))
    table.addFigures("iterations");
  table.addFigures("events");
  return table.render();
}

struct Section {
  std::string_view name; ///< Empty for what the user has asked for already.
  std::string (*render)(const Tree &);
};
constexpr Section sections[] = {
    {"", timeTables},
    {"calls", [](const Tree &tree) { return tree.isSmall ? "" : singleCallTable(tree); }},
    {"", deviceTables},
    {"work", workTables},
    {"", counterTable},
    {"threads", threadTable},
    {"ranks", rankTable},
    {"", breakdownTable},
    {"", [](const Tree &tree) { return deviceBreakdown(tree.report); }},
    {"samples", insideTable},
    {"system", costTable},
    {"", processTable},
    {"system", usageLines}};

bool isChosen(const Tree &tree, const TableChoice &choice, std::string_view name) {
  const auto hasClause = [](const Region &r) {
    return r.totals.declaresFlops || r.totals.declaresBytes;
  };
  return tree.isSmall || name.empty() || std::ranges::count(choice.names, name) ||
         std::ranges::count(choice.names, "all") ||
         (name == "work" && anyRegion(tree.report, hasClause));
}

std::string otherTables(const Tree &tree, const TableChoice &choice) {
  std::string list;
  for (const Section &section : sections)
    if (!isChosen(tree, choice, section.name) && !list.ends_with(section.name) &&
        !section.render(tree).empty())
      list.append(list.empty() ? "" : ",").append(section.name);
  return list.empty() ? list : wrap("More tables: ", "pragmeter report --tables=" + list);
}

bool childrenExceedParent(const Report &report) {
  constexpr double visibly = 1.005;
  std::vector<double> inner(report.regions.size());
  for (const Region &region : report.regions)
    if (region.parent != noParent)
      inner[region.parent] += region.totals.time().value_or(0);
  return anyRegion(report, [&](const Region &r) {
    const std::optional<double> time = r.totals.time();
    return time && !r.isMinor && inner[&r - report.regions.data()] > *time * visibly;
  });
}

} // namespace

std::vector<std::string> tableNames() {
  std::vector<std::string> names;
  for (const Section &section : sections)
    if (!section.name.empty() && !std::ranges::count(names, section.name))
      names.emplace_back(section.name);
  names.emplace_back("all");
  return names;
}

std::string maximumLegend(const Report &report) {
  const bool hasRanks = report.ranks > 1;
  const bool isNeeded = isSmall(report)
                            ? hasRanks && childrenExceedParent(report)
                            : hasRanks || (report.threads > 1 && childrenExceedParent(report));
  if (!isNeeded)
    return {};
  return wrap("", std::string("Each time is a maximum over ") + (hasRanks ? "ranks" : "threads") +
                      ", so the lines inside a region can add up to more than it.");
}

std::string noteLines(std::span<const std::string> notes) {
  std::string text;
  for (const std::string &note : notes)
    text += wrap("note: ", printable(note));
  return text;
}

namespace {

std::string legendsOf(const Tree &tree) {
  const Report &report = tree.report;
  const std::vector<Tree::Line> lines = tree.lines(always, Tree::Place::InColumn);
  std::string text = maximumLegend(report);
  const auto add = [&](std::string_view legend) {
    text += wrap("", legend.substr(0, legend.find('\n')));
  };
  const auto anyShown = [&](auto test) {
    return std::ranges::any_of(lines, [&](const Tree::Line &line) { return test(*line.region); });
  };
  if (anyShown(isDistorted))
    add(distortedLegend);
  if (anyShown(isEstimated))
    add("~ Estimated from a random sample of the calls, to within Error. Counts are exact.");
  const auto hasArrow = [&](const Tree::Line &line) {
    return line.label.text.find(" > ") != std::string::npos &&
           report.sites[line.region->site].name.find(" > ") == std::string::npos;
  };
  if (std::ranges::any_of(lines, [&](auto &l) { return !l.label.via.empty() || hasArrow(l); }))
    add("> Reached through regions with no time of their own; 'pragmeter report --all' unfolds "
        "them.");
  if (const auto minor = std::ranges::count_if(report.regions, &Region::isMinor))
    add("Automatic regions under 1% of the run are left out (" + showCount(minor) +
        "); 'pragmeter report --all' shows them.");
  return text;
}

} // namespace

std::string timeTable(const Report &report) {
  const Tree tree(report);
  return timeTables(tree) + legendsOf(tree);
}

std::string footnotes(const Report &report, const TableChoice &choice) {
  const Tree tree(report, choice.folds);
  const std::string text = legendsOf(tree) + otherTables(tree, choice) + noteLines(report.notes);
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

std::string tablesOf(const Report &report, const TableChoice &choice) {
  if (report.regions.empty())
    return "\nNo region was entered.\n" + deviceBreakdown(report);
  const Tree tree(report, choice.folds);
  std::string text;
  for (const Section &section : sections)
    if (isChosen(tree, choice, section.name))
      text += section.render(tree);
  return text;
}

std::string tableReport(const Report &report, const TableChoice &choice) {
  return headline(report) + tablesOf(report, choice) + footnotes(report, choice);
}

} // namespace pragmeter
