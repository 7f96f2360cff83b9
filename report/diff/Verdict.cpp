#include "report/diff/Verdict.h"

#include "report/diff/DiffText.h"
#include "report/query/Names.h"
#include "support/Glob.h"
#include "support/Units.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace pragmeter {
namespace {

bool selects(const Gate &gate, const Match &match) {
  const auto fits = [&](const std::string &text) {
    return text == gate.regions || globMatches(gate.regions, text, false);
  };
  const CallPath &path = match.latest();
  return gate.regions.empty() || fits(path.name) || fits(path.path) || fits(path.site->name) ||
         fits(nameWithoutLine(*path.site));
}

/// Fractions may differ by their rounding, as threads add them up in any order.
bool varies(const Series &series) {
  const auto [low, high] = std::ranges::minmax(series.numbers);
  const bool areWhole = low == std::floor(low) && high == std::floor(high);
  return high - low > (areWhole ? 0 : 1e-12L * std::abs(high));
}

/// Namesakes in one function are told apart only by their order, so if one of them came or went,
/// the others may have the wrong partners.
using Namesakes = std::tuple<const CallPath *, std::string, std::string>;
Namesakes namesakesOf(const CallPath &path) {
  return {path.parent, path.site->function, path.site->name};
}

class Judge {
public:
  Judge(const Comparison &comparison, const Gate &gate) : comparison(comparison), gate(gate) {
    verdict.gate = gate.source.whole();
    for (const Match &match : comparison.matches)
      if ((!match.before || !match.after) && !isUnnamed(*match.latest().site))
        ambiguous.insert(namesakesOf(match.latest()));
  }

  Verdict run() && {
    std::vector<Match> selected;
    std::ranges::copy_if(comparison.matches, std::back_inserter(selected),
                         [&](const Match &match) { return selects(gate, match); });
    if (gate.isOnChange() || !gate.expression)
      requireComplete(comparison.before);
    requireComplete(comparison.after);
    if (gate.expression)
      judgeFigures(selected);
    else
      judgePresence(selected);
    // A pattern for what must not appear rightly matches nothing.
    if (selected.empty() && !gate.regions.empty() && gate.kind != Gate::Kind::Appeared)
      verdict.errors = {"no region's name or path matches '" + gate.regions +
                        "'; 'pragmeter report --format=stable' lists the paths"};
    return std::move(verdict);
  }

private:
  struct Case {
    const CallPath *path;
    Series before, after;
  };

  void requireComplete(const Side &side) {
    for (const Report &run : side.runs)
      if (!run.complete)
        verdict.errors.push_back("run " + run.run + " of " + side.label +
                                 " is incomplete, so its figures are too low; remove or repeat it");
  }

  void judgePresence(const std::vector<Match> &selected) {
    const bool appears = gate.kind == Gate::Kind::Appeared;
    for (const Match &match : selected)
      if (!(appears ? match.before : match.after))
        verdict.failures.push_back(showPath(match.latest()));
    if (comparison.matches.empty())
      verdict.errors.emplace_back("neither side entered a region");
    verdict.coverage = showCountOf(selected.size(), "region", "regions");
  }

  void judgeFigures(const std::vector<Match> &selected) {
    probe = comparison.probe([&](const Figures &figures) {
      return figures.compile(gate.subject, *gate.expression, gate.source);
    });
    std::vector<Case> cases;
    for (const Match &match : selected)
      if (std::optional<Case> found = caseOf(match)) {
        cases.push_back(std::move(*found));
        judged.insert({match.before, match.after});
      }
    // Each region is a chance of a false alarm, so they share the gate's risk.
    for (const Case &each : cases)
      judgeCase(each, significanceLevel / static_cast<double>(cases.size()));

    for (const auto &[obstacle, paths] : obstacles)
      verdict.errors.push_back(listSome(paths) + ": " + obstacle);
    if (cases.empty() && obstacles.empty())
      verdict.errors.push_back(unmeasured
                                   ? "'" + gate.subject + "' was measured in no region" + hint()
                                   : "there is no region to compare; if their call paths "
                                     "changed, try --flat");
    verdict.coverage = showCountOf(cases.size(), "region", "regions");
    const auto mention = [&](size_t count, const char *what) {
      if (count)
        verdict.coverage += "; " + showCount(count) + what;
    };
    mention(doubtful, " of them beyond the limit, but not significantly");
    mention(bounded, " of them by lower bounds, which leave out uncounted code");
    mention(unmeasured, " more without this metric");
    mention(unpaired, " more on one side only");
    if (!blindSpot.empty())
      verdict.coverage += "; the noise could hide " + blindSpot;
  }

  std::optional<Case> caseOf(const Match &match) {
    if (!match.after || (gate.isOnChange() && !match.before)) {
      ++unpaired;
      if (!match.after && !gate.regions.empty())
        obstacles["it vanished; if it was renamed or moved, renew OLD or try --flat"].push_back(
            match.before->path);
      else if (gate.isOnChange() && escapesJudgement(match))
        obstacles[std::string(match.after ? "it appeared" : "it vanished") +
                  ", and no judged region includes its '" + gate.subject +
                  "'; renew OLD, try --flat if it moved, or choose regions with 'in PATTERN'"]
            .push_back(match.latest().path);
      return std::nullopt;
    }
    Case found{match.after, {}, Side::seriesOf(*match.after, probe.after)};
    if (match.before)
      found.before = Side::seriesOf(*match.before, probe.before);
    // Only loops have iterations, say. But a region that the gate names must have the metric.
    if (found.before.numbers.empty() && found.after.numbers.empty() && gate.regions.empty()) {
      ++unmeasured;
      return std::nullopt;
    }
    if (!gate.isOnChange())
      found.before = {{gate.limit, gate.limit}};
    const std::string obstacle =
        gate.isOnChange() && (ambiguous.contains(namesakesOf(*match.before)) ||
                              ambiguous.contains(namesakesOf(*match.after)))
            ? "a region of the same name came or went beside it, so its match is ambiguous; give "
              "each a name of its own, or renew OLD"
            : obstacleTo(found);
    if (!obstacle.empty()) {
      obstacles[obstacle].push_back(match.after->path);
      return std::nullopt;
    }
    return found;
  }

  /// Whether a region of one side would fail as a change from or to 0, with nothing around it to
  /// answer for that. Outer regions come first, so `judged` has them by now.
  bool escapesJudgement(const Match &match) const {
    const Figure &figure = probe.figure();
    const bool isInclusive = figure.addsUp || gate.subject == "seconds" || gate.subject == "share";
    for (const CallPath *outer = match.latest().parent; isInclusive && outer; outer = outer->parent)
      if (judged.contains(outer))
        return false;
    const Series series = Side::seriesOf(match.latest(), match.after ? probe.after : probe.before);
    return std::ranges::any_of(series.numbers, [&](Number number) {
      return match.after ? gate.holds(0, number) : gate.holds(number, 0);
    });
  }

  std::string obstacleTo(const Case &found) const {
    const auto &[path, before, after] = found;
    const std::string subject = "'" + gate.subject + "'";
    if (!before.isKnown() || !after.isKnown())
      return subject + " was not measured in " +
             (before.isKnown()  ? "NEW"
              : after.isKnown() ? "OLD"
                                : "OLD or NEW") +
             hint();
    if (probe.figure().noise == Noise::Exact && (varies(before) || varies(after)))
      return subject + " is exact, but differs between the runs of " +
             (varies(before) ? "OLD" : "NEW") +
             "; keep only runs of one build and one input in a directory, or name one run's "
             "profile; 'pragmeter report --run=ID' shows each";
    if (probe.figure().noise == Noise::Time &&
        std::min(before.numbers.size(), after.numbers.size()) < 2)
      return "one run cannot tell a change in time from noise; put two runs or more, better five, "
             "into each directory";
    if (!before.isLowerBound && !after.isLowerBound)
      return "";
    for (const Side *side : {&comparison.before, &comparison.after})
      for (const Report &run : side->runs)
        if (run.device.droppedRecords)
          return "device records were dropped in run " + run.run + "; repeat it";
        else if (run.device.conditionalGraphs)
          return subject + " is only a lower bound, as run " + run.run +
                 " launched graphs with conditional nodes; gate on the seconds of a region that "
                 "waits for them";
    if (before.isLowerBound && after.isLowerBound)
      return "";
    // The truth lies above a bound, so a bound that is high enough settles the matter.
    const Shift shift = shiftBetween(before.numbers, after.numbers, significanceLevel);
    const bool holdsAbove = gate.holds(shift.before, HUGE_VALL);
    if (after.isLowerBound && gate.relation != Gate::Relation::Unequal &&
        gate.holds(shift.before, shift.after) == holdsAbove)
      return "";
    const bool isElapsed = gate.subject == "share" || gate.subject == "elapsed_seconds";
    return subject + " is only a lower bound in " + (after.isLowerBound ? "NEW" : "OLD") +
           (isElapsed ? ", whose threads may have taken turns; gate on thread_seconds"
                      : ", which ran uncounted code; build that with --work, or give it a clause");
  }

  void judgeCase(const Case &found, double risk) {
    const auto &[path, before, after] = found;
    bounded += after.isLowerBound;
    const Shift shift = shiftBetween(before.numbers, after.numbers, risk);
    const bool isNoisy = shift.interval && shift.interval->low != shift.interval->high;
    const bool holds = gate.holds(shift.before, shift.after);
    if (!holds || (isNoisy && !shift.isSignificant())) {
      doubtful += holds;
      if (isNoisy)
        noteBlindSpot(shift);
      return;
    }
    const Quantity quantity = probe.figure().quantity;
    std::string text = showPath(*path) + ": ";
    if (gate.isOnChange())
      text += showTypical(shift.before, before, quantity) + " -> " +
              showTypical(shift.after, after, quantity) + ", " +
              showChange(shift.before, shift.after) +
              (isNoisy ? " (" + showInterval(shift) + ")" : "");
    else
      text += showTypical(shift.after, after, quantity);
    verdict.failures.push_back(text);
  }

  /// A pass in heavy noise says little, and must not look like more.
  void noteBlindSpot(const Shift &shift) {
    for (const Number end : {shift.interval->low, shift.interval->high}) {
      const Number reach = shift.before == 0 ? 0 : std::abs(end / shift.before - 1);
      if (!gate.holds(shift.before, end) || reach < widestReach)
        continue;
      widestReach = reach;
      blindSpot = gate.isOnChange() ? showChange(shift.before, end)
                                    : showValue({end}, probe.figure().quantity);
    }
  }

  std::string hint() const {
    std::string text = "; the notes of 'pragmeter report' may say why";
    const auto uses = [&](auto test) {
      return std::ranges::any_of(gate.expression->names(), test, &Name::text);
    };
    if (uses([](const std::string &name) {
          return name.ends_with("iteration") || name == "iterations";
        }))
      text += ", and only loops have iterations";
    if (uses([](const std::string &name) {
          return !name.ends_with("_device") &&
                 (name.find("flops") != name.npos || name.starts_with("bytes") ||
                  name == "gb_per_second");
        }))
      text += ", and FLOPs and bytes need --work or a clause";
    return text;
  }

  const Comparison &comparison;
  const Gate &gate;
  std::set<Namesakes> ambiguous;
  std::set<const CallPath *> judged; ///< Of both sides.
  Verdict verdict;
  Probe probe;
  std::map<std::string, std::vector<std::string>> obstacles; ///< The paths that each stops.
  size_t unmeasured = 0, unpaired = 0, bounded = 0, doubtful = 0;
  Number widestReach = 0;
  std::string blindSpot;
};

} // namespace

Verdict judge(const Comparison &comparison, const Gate &gate) {
  return Judge(comparison, gate).run();
}

} // namespace pragmeter
