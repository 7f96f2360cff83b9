#include "report/diff/DiffText.h"

#include "report/diff/Causes.h"
#include "report/figures/Metrics.h"
#include "report/text/TableReport.h"
#include "support/Text.h"
#include "support/Units.h"

#include <cmath>
#include <set>

namespace pragmeter {
namespace {

std::string describe(const Side &side) {
  return shorten(printable(side.runs.back().program), 30) + ", " +
         showCountOf(side.runs.size(), "run", "runs");
}

std::vector<std::string> columnNames(const Comparison &comparison, const std::string &columns) {
  std::vector<std::string> names;
  if (!columns.empty()) {
    for (const Figure *figure : comparison.after.figures.front().requireAll("--columns", columns))
      names.push_back(figure->name);
    return names;
  }
  names = {"calls",           "iterations",        "flops",   "bytes",         "launches",
           "bytes_to_device", "bytes_from_device", "seconds", "kernel_seconds"};
  for (const Side *side : {&comparison.before, &comparison.after})
    for (const Report &run : side->runs)
      for (const Event &event : run.events)
        if (std::ranges::find(names, event.name) == names.end())
          names.push_back(event.name);
  names.insert(names.end(), comparison.defined.begin(), comparison.defined.end());
  return names;
}

bool isMinor(const Match &match) {
  return (!match.before || match.before->anyRun().isMinor) &&
         (!match.after || match.after->anyRun().isMinor);
}

/// Prints the tables, and remembers what they leave out.
struct Tables {
  const Comparison &comparison;
  bool showsMinorCounts;
  MatchTree tree{comparison};
  std::set<const Match *> leftOut{};

  bool leavesOut(const Match &match) {
    if (showsMinorCounts || !isMinor(match))
      return false;
    leftOut.insert(&match);
    return true;
  }
};

struct FigureTable {
  std::string text;
  bool isMeasured = false, hasChanged = false;
};

/// Takes the cells from each automatic region whose figures are those of its one child with any.
void foldRepeats(const Comparison &comparison, const std::vector<Shift> &shifts, Noise noise,
                 std::vector<MatchTree::Cells> &cells) {
  const Number tolerance = noise == Noise::Exact ? 0 : 0.02;
  std::map<const CallPath *, std::vector<size_t>> inner;
  std::vector<size_t> shown(cells.size()); // The line whose figures stand for each.
  for (size_t i = cells.size(); i-- > 0;) {
    const CallPath *path = comparison.matches[i].after;
    if (!path || (cells[i].empty() && !inner.contains(path)))
      continue;
    inner[path->parent].push_back(shown[i] = i);
    const std::vector<size_t> &children = inner[path];
    if (children.size() != 1 || !path->site->automatic || cells[i].empty())
      continue;
    const size_t child = shown[children[0]];
    const auto isAlike = [&](Number Shift::*side) {
      return std::abs(shifts[i].*side - shifts[child].*side) <=
             tolerance * std::abs(shifts[i].*side);
    };
    if (!cells[child].empty() && isAlike(&Shift::before) && isAlike(&Shift::after)) {
      cells[i].clear();
      shown[i] = child;
    }
  }
}

/// An exact figure lists the regions where it changed, and any other lists all that matter.
FigureTable figureTable(Tables &tables, const Probe &probe) {
  const std::vector<Match> &matches = tables.comparison.matches;
  const Figure &figure = probe.figure();
  TextTable table{printable(figure.name),
                  {{"Old"}, {"New"}, {"Change"}, {"99% interval"}, {"Significant", true}}};
  FigureTable result;
  bool hasInterval = false;
  std::vector<MatchTree::Cells> cells(matches.size());
  std::vector<Shift> shifts(matches.size());
  for (size_t i = 0; i < matches.size(); ++i) {
    const Match &match = matches[i];
    if (!match.before || !match.after)
      continue;
    const Series before = Side::seriesOf(*match.before, probe.before);
    const Series after = Side::seriesOf(*match.after, probe.after);
    if (!before.isKnown() && !after.isKnown())
      continue;
    result.isMeasured = true;
    const Shift &shift = shifts[i] =
        shiftBetween((before.isKnown() ? before : after).numbers,
                     (after.isKnown() ? after : before).numbers, significanceLevel);
    const bool isPair = before.isKnown() && after.isKnown();
    const bool isNoisy = isPair && shift.interval && shift.interval->low != shift.interval->high;
    if (figure.noise == Noise::Exact
            ? isPair && shift.before == shift.after && before.isLowerBound == after.isLowerBound
            : isMinor(match))
      continue;
    result.hasChanged = true;
    if (tables.leavesOut(match))
      continue;
    hasInterval |= isNoisy;
    const bool isComparable = isPair && before.isLowerBound == after.isLowerBound;
    cells[i] = {showTypical(shift.before, before, figure.quantity),
                showTypical(shift.after, after, figure.quantity),
                isComparable ? showChange(shift.before, shift.after) : "-",
                isNoisy && isComparable ? showInterval(shift) : "",
                isNoisy && isComparable && shift.isSignificant() ? "yes" : ""};
  }
  table.columns.resize(hasInterval ? 5 : 3);
  if (hasInterval && !tables.tree.isSmall())
    table.columns.back().heading = "Sig."; // The tree needs the room.
  foldRepeats(tables.comparison, shifts, figure.noise, cells);
  result.text = tables.tree.render(std::move(table), std::move(cells));
  return result;
}

std::string presenceTable(Tables &tables, bool appeared) {
  std::vector<MatchTree::Cells> cells;
  for (const Match &match : tables.comparison.matches) {
    cells.emplace_back();
    if ((appeared ? match.before : match.after) || tables.leavesOut(match))
      continue;
    const Totals &totals = match.latest().anyRun().totals;
    const Value time{seconds(totals.time()), totals.untimedCalls != 0};
    cells.back() = {showCount(totals.calls), showValue(time, Quantity::Duration)};
  }
  return tables.tree.render({appeared ? "Appeared" : "Vanished", {{"Calls"}, {"Time"}}},
                            std::move(cells), /*withSource=*/true);
}

std::string causesText(const Tables &tables) {
  constexpr size_t mostSites = 8;
  const Causes causes = causesOf(tables.comparison, mostSites);
  const auto list = [](const std::vector<std::string> &changes) {
    std::string text;
    for (const std::string &change : changes)
      text += wrap("  - ", printable(change));
    return text;
  };
  std::string text =
      causes.common.empty() ? "" : "Changed for all regions:\n" + list(causes.common);
  for (const auto &[match, before, after, changes] : causes.sites)
    text += wrap(after > before ? "Slower: " : "Faster: ",
                 tables.tree.nameOf(*match) + ": " + showDuration(before * 1e9) + " -> " +
                     showDuration(after * 1e9) + " of its own, " + showChange(before, after)) +
            list(changes);
  return text.empty() ? text : "\n" + text;
}

/// With three digits, however large: "39,800".
std::string showFactor(Number factor) {
  const Number unit = std::pow(10.0L, std::max(0.0L, std::floor(std::log10(factor)) - 2));
  return showNumber(factor < 1000 ? factor : std::round(factor / unit) * unit);
}

} // namespace

std::string showTypical(Number number, const Series &series, Quantity quantity) {
  if (!series.isKnown())
    return "-";
  constexpr Number fewEnoughForFractions = 1000;
  if (isCount(quantity) && number > fewEnoughForFractions)
    number = std::round(number);
  return showValue({number, series.isEstimate, series.isLowerBound}, quantity);
}

std::string showChange(Number before, Number after) {
  if (before == after)
    return "0";
  if (before == 0)
    return "from 0";
  const double size = std::abs((after - before) / before);
  constexpr double smallestTenth = 0.0005;
  // Beyond these, a percentage is hard to read, or rounds to -100.0%.
  constexpr Number largest = 11, smallest = 0.001;
  if (before > 0 && after >= before * largest)
    return showFactor(after / before) + " x";
  if (after > 0 && after <= before * smallest)
    return "1/" + showFactor(before / after) + " x";
  return (after > before ? "+" : "-") +
         (size < smallestTenth ? showNumber(size * 100) + "%" : showPercent(size));
}

std::string showInterval(const Shift &shift) {
  const auto show = [&](Number end) {
    return shift.before == 0 ? showValue({end}, Quantity::Plain) : showChange(shift.before, end);
  };
  return show(shift.interval->low) + " to " + show(shift.interval->high);
}

std::string diffText(const Comparison &comparison, const std::string &columns) {
  std::string text = wrap("Pragmeter: ", "OLD is " + describe(comparison.before) + "; NEW is " +
                                             describe(comparison.after));
  std::vector<std::string> notes = comparison.notes();
  std::string unchanged;
  bool showsTime = false;
  Tables tables{comparison, !columns.empty()};
  for (const std::string &name : columnNames(comparison, columns)) {
    const Probe probe = comparison.probe([&](const Figures &run) { return *run.find(name); });
    const FigureTable table = figureTable(tables, probe);
    text += table.text;
    showsTime |= !table.text.empty() && probe.figure().noise == Noise::Time;
    if (table.isMeasured && !table.hasChanged && probe.figure().noise == Noise::Exact)
      unchanged += (unchanged.empty() ? "" : ", ") + printable(name);
    if (!table.isMeasured && (!columns.empty() || std::ranges::count(comparison.defined, name)))
      notes.push_back("no region of both sides has a value for '" + name + "'");
  }
  for (const bool appeared : {true, false})
    text += presenceTable(tables, appeared);
  text += causesText(tables);
  if (!tables.leftOut.empty())
    notes.push_back(showCountOf(tables.leftOut.size(), "automatic region", "automatic regions") +
                    " under 1% of the run also came, went or changed in a count; with --columns, "
                    "they are listed");
  const std::string legend = showsTime ? maximumLegend(comparison.after.runs[0]) : "";
  if (showsTime && std::min(comparison.before.runs.size(), comparison.after.runs.size()) < 2)
    notes.emplace_back("a change in time may be noise; several runs a side give an interval");
  if (!legend.empty() || !unchanged.empty() || !notes.empty())
    text += '\n' + legend;
  if (!unchanged.empty())
    text += wrap("Unchanged: ", unchanged);
  text += noteLines(notes);
  return text;
}

std::string verdictText(const Verdict &verdict) {
  const std::string gate = printable(verdict.gate);
  std::string text = !verdict.errors.empty() ? wrap("ERROR: ", gate + " cannot be judged")
                                             : wrap(verdict.failures.empty() ? "pass: " : "FAIL: ",
                                                    gate + " (" + verdict.coverage + ")");
  for (const std::string &failure : verdict.failures)
    text += wrap("      ", failure);
  return text;
}

} // namespace pragmeter
