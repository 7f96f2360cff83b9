#include "report/diff/DiffText.h"

#include "report/text/RegionTable.h"
#include "support/Units.h"

#include <cmath>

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

struct FigureTable {
  std::string text;
  bool isMeasured = false;
};

/// An exact figure lists the regions where it changed, and any other lists all that matter.
FigureTable figureTable(const Comparison &comparison, const Probe &probe) {
  const Figure &figure = probe.figure();
  TextTable table{printable(figure.name),
                  {{"Old"}, {"New"}, {"Change"}, {"99% interval"}, {"Significant", true}}};
  bool isMeasured = false, hasInterval = false;
  for (const Match &match : comparison.matches) {
    if (!match.before || !match.after)
      continue;
    const Series before = Side::seriesOf(*match.before, probe.before);
    const Series after = Side::seriesOf(*match.after, probe.after);
    if (!before.isKnown() && !after.isKnown())
      continue;
    isMeasured = true;
    const Shift shift = shiftBetween((before.isKnown() ? before : after).numbers,
                                     (after.isKnown() ? after : before).numbers, significanceLevel);
    const bool isPair = before.isKnown() && after.isKnown();
    const bool isNoisy = isPair && shift.interval && shift.interval->low != shift.interval->high;
    if (figure.noise == Noise::Exact
            ? isPair && shift.before == shift.after && before.isLowerBound == after.isLowerBound
            : match.before->anyRun().isMinor && match.after->anyRun().isMinor)
      continue;
    hasInterval |= isNoisy;
    const bool isComparable = isPair && before.isLowerBound == after.isLowerBound;
    table.addRow({printable(match.after->path)},
                 {showTypical(shift.before, before, figure.quantity),
                  showTypical(shift.after, after, figure.quantity),
                  isComparable ? showChange(shift.before, shift.after) : "-",
                  isNoisy && isComparable ? showInterval(shift) : "",
                  isNoisy && isComparable && shift.isSignificant() ? "yes" : ""});
  }
  table.columns.resize(hasInterval ? 5 : 3);
  constexpr size_t labelRoom = 26;
  return {table.render(labelRoom), isMeasured};
}

std::string presenceTable(const Comparison &comparison, bool appeared) {
  TextTable table{appeared ? "Appeared" : "Vanished", {{"Calls"}, {"Time"}, {"Source", true}}};
  for (const Match &match : comparison.matches) {
    if (appeared ? match.before : match.after)
      continue;
    const CallPath &path = match.latest();
    const Totals &totals = path.anyRun().totals;
    const Value time{seconds(totals.time()), totals.untimedCalls != 0};
    table.addRow(
        {printable(path.path)},
        {showCount(totals.calls), showValue(time, Quantity::Duration), sourceOf(*path.site)});
  }
  return table.render();
}

} // namespace

std::string showPath(const CallPath &path) {
  constexpr size_t longest = 80;
  return shorten(printable(path.path), longest);
}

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
  for (const std::string &name : columnNames(comparison, columns)) {
    const Probe probe = comparison.probe([&](const Figures &run) { return *run.find(name); });
    const FigureTable table = figureTable(comparison, probe);
    text += table.text;
    showsTime |= !table.text.empty() && probe.figure().noise == Noise::Time;
    if (table.isMeasured && table.text.empty() && probe.figure().noise == Noise::Exact)
      unchanged += (unchanged.empty() ? "" : ", ") + printable(name);
    if (!table.isMeasured && (!columns.empty() || std::ranges::count(comparison.defined, name)))
      notes.push_back("no region of both sides has a value for '" + name + "'");
  }
  text += presenceTable(comparison, true) + presenceTable(comparison, false);
  if (showsTime && std::min(comparison.before.runs.size(), comparison.after.runs.size()) < 2)
    notes.emplace_back("a change in time may be noise; several runs a side give an interval");
  if (!unchanged.empty() || !notes.empty())
    text += '\n';
  if (!unchanged.empty())
    text += wrap("Unchanged: ", unchanged);
  for (const std::string &note : notes)
    text += wrap("note: ", printable(note));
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
