#include "report/diff/Matching.h"

#include "report/query/Names.h"
#include "report/text/CxxNames.h"

#include <map>
#include <set>

namespace pragmeter {
namespace {

using Paths = std::vector<CallPath *>;

/// An unnamed site's id holds its ordinal among the others of its group.
std::string groupOf(const Site &site) {
  return withoutLambdaLines(site.function) + '\n' + nameWithoutLine(site);
}

/// The groups whose ordinals may have shifted. The id of a template's instance for a lambda may
/// change with the lambda's line, so of those only the number tells.
std::set<std::string> changedGroups(const Side &before, const Side &after) {
  std::map<std::string, std::array<std::set<uint64_t>, 2>> ids;
  for (const Side *side : {&before, &after})
    for (const CallPath &path : side->paths)
      if (isUnnamed(*path.site))
        ids[groupOf(*path.site)][side == &after].insert(path.site->id);
  std::set<std::string> changed;
  for (const auto &[group, sides] : ids)
    if (holdsLambda(group) ? sides[0].size() != sides[1].size() : sides[0] != sides[1])
      changed.insert(group);
  return changed;
}

std::string countsKey(const CallPath &path, bool withWork) {
  const Totals &totals = path.anyRun().totals;
  std::string key = groupOf(*path.site) + '\n' + spellNumber(totals.calls) + ' ' +
                    spellNumber(totals.iterations.sum);
  return withWork
             ? key + ' ' + spellNumber(totals.flops.amount) + ' ' + spellNumber(totals.bytes.amount)
             : key;
}

class Siblings {
public:
  Siblings(const Paths &before, const Paths &after) : before(before), after(after) {}

  /// Pairs the free ones that are alone with their key on both sides. An empty key never pairs.
  void pairBy(const std::function<std::string(const CallPath &)> &keyOf) {
    std::map<std::string, std::array<Paths, 2>> holders;
    for (const bool isAfter : {false, true})
      for (CallPath *path : isAfter ? after : before)
        if (!partners.contains(path))
          holders[keyOf(*path)][isAfter].push_back(path);
    for (const auto &[key, sides] : holders)
      if (!key.empty() && sides[0].size() == 1 && sides[1].size() == 1) {
        partners[sides[0][0]] = sides[1][0];
        partners[sides[1][0]] = sides[0][0];
      }
  }

  /// The last comes first.
  void push(std::vector<Match> &stack) {
    for (auto path = before.rbegin(); path != before.rend(); ++path)
      if (!partners.contains(*path))
        stack.push_back({*path, nullptr});
    for (auto path = after.rbegin(); path != after.rend(); ++path)
      stack.push_back({partners[*path], *path});
  }

private:
  const Paths &before, &after;
  std::map<const CallPath *, const CallPath *> partners;
};

} // namespace

std::vector<Match> matchPaths(const Side &before, const Side &after) {
  const std::set<std::string> changed = changedGroups(before, after);
  const auto mayHaveShifted = [&](const CallPath &path) {
    return isUnnamed(*path.site) && changed.contains(groupOf(*path.site));
  };
  std::vector<Match> matches, stack;
  const auto matchSiblings = [&](const Paths &old, const Paths &now) {
    Siblings siblings(old, now);
    for (const bool withWork : {true, false})
      siblings.pairBy(
          [&](const CallPath &p) { return mayHaveShifted(p) ? countsKey(p, withWork) : ""; });
    // The instances for lambdas go by the order of those, if there are as many.
    std::map<std::string, int> surplus;
    for (const Paths *side : {&old, &now})
      for (const CallPath *path : *side)
        if (holdsLambda(path->name))
          surplus[nameWithoutLine(*path->site)] += side == &now ? 1 : -1;
    siblings.pairBy([&](const CallPath &p) {
      return holdsLambda(p.name) && !surplus[nameWithoutLine(*p.site)] ? p.name : "";
    });
    siblings.pairBy([](const CallPath &p) { return std::to_string(p.site->id); });
    // The id also changes when a region moves to another file or function.
    siblings.pairBy([](const CallPath &p) { return nameWithoutLine(*p.site); });
    // Compilers, and releases of Pragmeter, spell the instances for lambdas differently.
    siblings.pairBy([](const CallPath &p) {
      const std::string &function = p.site->function;
      return holdsLambda(function) || function.find("<lambda") != function.npos
                 ? withoutTemplateArguments(nameWithoutLine(*p.site))
                 : "";
    });
    siblings.push(stack);
  };
  const Paths none;
  matchSiblings(before.outermost, after.outermost);
  while (!stack.empty()) {
    Match &match = matches.emplace_back(stack.back());
    stack.pop_back();
    match.isGuess = match.before && match.after && mayHaveShifted(*match.after);
    matchSiblings(match.before ? match.before->children : none,
                  match.after ? match.after->children : none);
  }
  return matches;
}

} // namespace pragmeter
