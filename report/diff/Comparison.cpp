#include "report/diff/Comparison.h"

#include "report/figures/CountedTotals.h"
#include "report/figures/Metrics.h"
#include "support/ShortList.h"
#include "support/Text.h"
#include "support/Units.h"

#include <algorithm>
#include <set>

namespace pragmeter {
namespace {

using Notes = std::vector<std::string>;

/// In how many of the side's runs the event was counted.
size_t runsCounting(const Side &side, const std::string &name) {
  return std::ranges::count_if(side.runs, [&](auto &r) { return bool(findCounted(r, name)); });
}

void noteEvents(Notes &notes, const Side &side, const Side &other) {
  std::set<std::string> events;
  for (const Report &run : side.runs)
    for (const Event &event : run.events)
      events.insert(event.name);
  std::vector<std::string> alone, patchy;
  for (const std::string &event : events) {
    const size_t runs = runsCounting(side, event);
    if (runs && !runsCounting(other, event))
      alone.push_back(event);
    else if (runs && runs < side.runs.size())
      patchy.push_back(event);
  }
  const std::string remedy = "; give every run the same PRAGMETER_EVENTS to compare them";
  if (!alone.empty())
    notes.push_back("the event sets differ: only " + side.label + " counted " + listSome(alone) +
                    remedy);
  if (!patchy.empty())
    notes.push_back("the event sets differ: only some runs of " + side.label + " counted " +
                    listSome(patchy) + remedy);
}

void noteRuns(Notes &notes, const Side &side) {
  if (side.paths.empty())
    notes.push_back(side.label + " entered no region");
  for (const Report &run : side.runs)
    if (!run.complete)
      notes.push_back("run " + run.run + " of " + side.label + " is incomplete" +
                      (run.notes.empty() ? "" : ": " + run.notes.front()));
  std::vector<std::string> patchy;
  for (const CallPath &path : side.paths)
    if (std::ranges::count(path.runs, nullptr))
      patchy.push_back(path.path);
  if (!patchy.empty())
    notes.push_back("only some runs of " + side.label + " entered " + listSome(patchy) +
                    "; the figures are of those runs");
}

void noteSetting(Notes &notes, const Comparison &comparison, const std::string &what,
                 std::string (*valueOf)(const Report &)) {
  std::string text;
  std::set<std::string> all;
  for (const Side *side : {&comparison.before, &comparison.after}) {
    std::set<std::string> values;
    for (const Report &run : side->runs)
      if (!valueOf(run).empty())
        values.insert(valueOf(run));
    all.insert(values.begin(), values.end());
    if (!values.empty())
      text += (text.empty() ? "" : ", ") + listSome({values.begin(), values.end()}) + " in " +
              side->label;
  }
  if (all.size() > 1)
    notes.push_back("the runs differ in their " + what + ": " + text);
}

/// Whether a sum of clauses is a lower bound depends on times, and so may differ from run to run.
/// It is the same sum, and stays comparable if it is a bound in all the runs or in none.
void alignCoverage(const Match &match) {
  std::vector<Totals *> all;
  for (const CallPath *path : {match.before, match.after})
    for (Region *region : path ? path->runs : std::vector<Region *>())
      if (region)
        all.push_back(&region->totals);
  const auto align = [&](Coverage Totals::*coverage, bool (*lacksClauses)(const Totals &)) {
    const bool any = std::ranges::any_of(all, [&](Totals *one) { return lacksClauses(*one); });
    for (Totals *totals : all)
      (totals->*coverage).isDenied = any;
  };
  align(&Totals::flopsCoverage, flopsLackClauses);
  align(&Totals::bytesCoverage, bytesLackClauses);
}

} // namespace

std::string listSome(const std::vector<std::string> &names) {
  constexpr size_t longestName = 60;
  ShortList list;
  for (const std::string &name : names)
    list.add("'" + shorten(printable(name), longestName) + "'");
  return list.text();
}

Comparison::Comparison(std::vector<Report> oldRuns, std::vector<Report> newRuns,
                       const std::vector<std::string> &metrics)
    : before("OLD", std::move(oldRuns)), after("NEW", std::move(newRuns)),
      matches(matchPaths(before, after)) {
  std::ranges::for_each(matches, alignCoverage);
  const auto forEachRun = [&](auto visit) {
    std::ranges::for_each(before.figures, visit);
    std::ranges::for_each(after.figures, visit);
  };
  Figures &all = after.figures.front();
  forEachRun([&](Figures &run) { all.adopt(run); });
  forEachRun([&](Figures &run) { run.adopt(all); });
  for (const std::string &text : metrics) {
    const Definition definition(text);
    forEachRun([&](Figures &run) { run.define(definition); });
    defined.push_back(definition.name.text);
  }
}

Probe Comparison::probe(const std::function<Figure(const Figures &)> &choose) const {
  Probe probe;
  std::ranges::transform(before.figures, std::back_inserter(probe.before), choose);
  std::ranges::transform(after.figures, std::back_inserter(probe.after), choose);
  return probe;
}

Notes Comparison::notes() const {
  Notes notes;
  noteRuns(notes, before);
  noteRuns(notes, after);
  noteEvents(notes, before, after);
  noteEvents(notes, after, before);
  noteSetting(notes, *this, "ranks",
              [](const Report &r) { return showCount(std::max<uint64_t>(r.ranks, 1)); });
  noteSetting(notes, *this, "threads", [](const Report &r) { return showCount(r.threads); });
  noteSetting(notes, *this, "machines", [](const Report &r) { return r.machine; });
  std::vector<std::string> guesses;
  for (const Match &match : matches)
    if (match.isGuess)
      guesses.push_back(match.after->path);
  if (!guesses.empty())
    notes.push_back("unnamed regions came or went beside " + listSome(guesses) +
                    ", so their counts and order had to match them; name them to be sure");
  return notes;
}

} // namespace pragmeter
