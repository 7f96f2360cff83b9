#include "report/diff/Causes.h"

#include "report/diff/SiteChanges.h"
#include "support/Units.h"
#include "support/commands/Strings.h"

#include <cmath>
#include <set>

namespace pragmeter {
namespace {

using Words = std::set<std::string>;

std::string joined(const Words &words, const char *between) {
  std::string text;
  for (const std::string &word : words)
    text.append(text.empty() ? "" : between).append(word);
  return text.empty() ? "none" : text;
}

std::vector<std::string> commonChanges(const Comparison &comparison) {
  std::vector<std::string> changes;
  const auto compare = [&](const char *what, const char *between, const auto &collect) {
    Words old, now;
    for (const Report &run : comparison.before.runs)
      collect(run, old);
    for (const Report &run : comparison.after.runs)
      collect(run, now);
    if (old.empty() || now.empty() || old == now)
      return;
    // Of flags, only those that differ.
    if (*between == ' ')
      std::erase_if(old, [&](const std::string &word) { return now.erase(word) != 0; });
    changes.push_back(fromTo(what, joined(old, between), joined(now, between)));
  };
  compare("compiler", ", ", [](const Report &run, Words &words) {
    for (const Build &build : run.usage.builds)
      words.insert(build.compiler);
  });
  compare("flags", " ", [](const Report &run, Words &words) {
    for (const Build &build : run.usage.builds) {
      words.emplace(); // A build with no flags is known too.
      for (const std::string_view flag : support::split(build.flags, ' '))
        words.emplace(flag);
    }
  });
  compare("ranks", ", ", [](const Report &run, Words &words) {
    words.insert(showCount(std::max<uint64_t>(run.ranks, 1)));
  });
  compare("threads", ", ",
          [](const Report &run, Words &words) { words.insert(showCount(run.threads)); });
  compare("processor", ", ", [](const Report &run, Words &words) {
    words.insert(run.usage.processors.begin(), run.usage.processors.end());
  });
  return changes;
}

std::map<uint64_t, std::vector<const CallPath *>> pathsBySite(const Side &side) {
  std::map<uint64_t, std::vector<const CallPath *>> paths;
  for (const CallPath &path : side.paths)
    paths[path.site->id].push_back(&path);
  return paths;
}

/// For each site of NEW that OLD has too, one of its matches and its id in OLD.
std::map<uint64_t, std::pair<const Match *, uint64_t>> pairSites(const Comparison &comparison) {
  std::map<uint64_t, std::pair<const Match *, uint64_t>> pairs;
  std::set<uint64_t> taken;
  for (const bool isMatched : {true, false}) // A site may also have a new caller.
    for (const Match &match : comparison.matches)
      if (match.after && (match.before != nullptr) == isMatched) {
        const uint64_t old = (isMatched ? match.before : match.after)->site->id;
        if (!pairs.contains(match.after->site->id) && taken.insert(old).second)
          pairs[match.after->site->id] = {&match, old};
      }
  return pairs;
}

} // namespace

Causes causesOf(const Comparison &comparison, size_t mostSites) {
  constexpr double leastOfSite = 0.1, leastOfRun = 0.01, leastSeconds = 0.001;
  const double runSeconds = double(std::max(comparison.before.runs[0].nanoseconds,
                                            comparison.after.runs[0].nanoseconds)) /
                            1e9;
  auto oldPaths = pathsBySite(comparison.before), newPaths = pathsBySite(comparison.after);
  struct Candidate {
    const Match *match;
    SiteCosts before, after;
    Shift time;
  };
  std::multimap<Number, Candidate, std::greater<>> candidates;
  for (const auto &[id, pair] : pairSites(comparison)) {
    const SiteCosts before(comparison.before, oldPaths[pair.second]);
    const SiteCosts after(comparison.after, newPaths[id]);
    if (before.selfSeconds.empty() || after.selfSeconds.empty())
      continue;
    const Shift time = shiftBetween(before.selfSeconds, after.selfSeconds, significanceLevel);
    const Number size = std::abs(time.after - time.before);
    if (time.isSignificant() && size >= leastOfSite * std::min(time.before, time.after) &&
        size >= std::max(leastOfRun * runSeconds, leastSeconds))
      candidates.emplace(size, Candidate{pair.first, before, after, time});
  }

  Causes causes{commonChanges(comparison), {}};
  for (const auto &[size, one] : candidates) {
    if (causes.sites.size() == mostSites)
      break;
    std::vector<std::string> changes = changesOf(one.before, one.after, one.time);
    if (!changes.empty() || !causes.common.empty())
      causes.sites.push_back({one.match, one.time.before, one.time.after, std::move(changes)});
  }
  return causes;
}

} // namespace pragmeter
