#include "report/diff/SiteChanges.h"

#include "report/diff/DiffText.h"
#include "report/figures/CountedTotals.h"
#include "report/figures/Metrics.h"
#include "report/figures/Sampled.h"
#include "report/text/CxxNames.h"
#include "support/BaseName.h"
#include "support/Text.h"
#include "support/Units.h"

#include <cmath>
#include <set>

namespace pragmeter {
namespace {

using Maybe = std::optional<double>;
using Words = std::set<std::string>;

/// A time must make up this part of a site's change to be named as a cause of it.
constexpr double leastPartOfChange = 0.25;

/// A function's name without its scopes and arguments, which sites and symbols spell differently.
std::string stemOf(std::string_view function) {
  std::string stem = withoutTemplateArguments(function);
  stem.erase(std::min(stem.find('('), stem.size()));
  stem.erase(stem.find_last_not_of('_') + 1);
  if (const size_t module = stem.find("_MOD_"); module != stem.npos)
    stem.erase(0, module + 5);
  return stem.substr(stem.find_last_of(": ") + 1);
}

/// Finds what changed in one site.
class Changes {
public:
  Changes(const SiteCosts &before, const SiteCosts &after, const Shift &time)
      : before(before), after(after), oldTime(time.before * 1e9), newTime(time.after * 1e9) {
    compareCounts();
    compareVectors();
    compareFindings();
    compareThreads();
    compareWaiting();
    compareSamples();
    const Site &old = *before.paths[0]->site, &now = *after.paths[0]->site;
    if (found.empty() && old.digest && now.digest && old.digest != now.digest)
      found.push_back("source: " + std::string(baseNameOf(now.file)) + " was edited");
  }

  std::vector<std::string> found;

private:
  void addCount(const char *what, Maybe old, Maybe now, const char *unit = nullptr) {
    constexpr double leastChange = 0.05;
    if (!old || !now || std::abs(*now - *old) <= leastChange * *old)
      return;
    const auto show = [&](double amount) {
      return unit ? showAmount(amount, unit) : showValue({std::round(amount)}, Quantity::Count);
    };
    found.push_back(fromTo(what, show(*old), show(*now)) + ", " + showChange(*old, *now));
  }

  void compareCounts() {
    constexpr struct {
      const char *figure, *what, *unit = nullptr;
    } counts[] = {{"calls", "calls"},
                  {"iterations", "iterations"},
                  {"flops", "FLOPs", "FLOP"},
                  {"bytes", "bytes", "B"},
                  {"math_calls", "calls of the math library"},
                  {"launches", "launches"},
                  {"bytes_to_device", "bytes to the GPU", "B"},
                  {"bytes_from_device", "bytes from the GPU", "B"}};
    for (const auto &[figure, what, unit] : counts)
      addCount(what, before.count(figure), after.count(figure), unit);
    addCount("divisions", before.counted(Op::Divisions), after.counted(Op::Divisions));
  }

  void addShare(const char *what, Op op) {
    constexpr double leastChange = 0.1;
    const auto shareIn = [&](const SiteCosts &side) {
      return ratio(side.counted(op), side.counted(Op::Fp32).value_or(0) +
                                         side.counted(Op::Fp64).value_or(0) +
                                         side.counted(Op::FpOther).value_or(0));
    };
    const Maybe old = shareIn(before), now = shareIn(after);
    if (old && now && std::abs(*now - *old) >= leastChange)
      found.push_back(fromTo(what, showPercent(old), showPercent(now)));
  }

  void compareVectors() {
    addShare("vectorised arithmetic", Op::VectorFlops);
    const auto bytesIn = [](const SiteCosts &side) {
      return ratio(side.counted(Op::VectorWidth), side.counted(Op::VectorFlops));
    };
    const auto show = [](double bytes) { return showCount(std::llround(bytes * 8)) + " bits"; };
    const Maybe old = bytesIn(before), now = bytesIn(after);
    if (old && now && std::abs(*now - *old) > *old / 10)
      found.push_back(fromTo("vector width", show(*old), show(*now)));
    addShare("arithmetic in FP64", Op::Fp64);
  }

  /// Those of `side` that `other` has on no line, since lines move.
  void addFindings(const char *what, const SiteCosts &side, const SiteCosts &other) {
    constexpr double leastShare = 0.2;
    const std::map<Finding, double> others = other.findings();
    for (const auto &entry : side.findings()) {
      const Finding &finding = entry.first;
      const auto isAlike = [&](const auto &one) {
        return one.first.kind == finding.kind && one.first.text == finding.text;
      };
      if (entry.second >= leastShare && std::ranges::none_of(others, isAlike))
        found.push_back(what + std::string(baseNameOf(finding.file)) + ":" +
                        std::to_string(finding.line) + ": " + remarkOn(finding));
    }
  }

  void compareFindings() {
    if (!before.counted(Op::Loaded) || !after.counted(Op::Loaded))
      return;
    addFindings("the compiler now says: ", after, before);
    addFindings("the compiler no longer says: ", before, after);
  }

  void compareThreads() {
    const auto mostIn = [](const SiteCosts &side) {
      Sum most = 0;
      for (const CallPath *path : side.paths)
        most = std::max(most, path->anyRun().totals.threads);
      return most;
    };
    // A change in all threads alike is told once, for the whole run.
    if (const Sum old = mostIn(before), now = mostIn(after);
        old != now && (old != before.side.runs[0].threads || now != after.side.runs[0].threads))
      found.push_back(fromTo("threads in it", showCount(old), showCount(now)));
  }

  bool explainsChange(double old, double now) const {
    return (now - old) / (newTime - oldTime) >= leastPartOfChange;
  }

  void addTime(const char *what, Maybe old, Maybe now) {
    // A side that was not watched spent no more on it than all its time.
    if ((old || now) && explainsChange(old.value_or(newTime > oldTime ? oldTime : 0),
                                       now.value_or(newTime > oldTime ? 0 : newTime)))
      found.push_back(fromTo(what, showDuration(old), showDuration(now)));
  }

  void compareWaiting() {
    using Costs = SystemCostsOf<Sum>;
    for (const auto &[what, cost] :
         {std::pair("blocked in I/O, sleep or locks", &Costs::blockedNanoseconds),
          std::pair("waiting for a CPU", &Costs::cpuWaitNanoseconds),
          std::pair("in system calls and page faults", &Costs::kernelNanoseconds)})
      addTime(what, before.systemTime(cost), after.systemTime(cost));
    if (!after.paths[0]->site->callsMpi)
      addTime("waiting for other threads", before.waitTime(), after.waitTime());
  }

  static double runningTime(const SiteCosts &side, double time) {
    using Costs = SystemCostsOf<Sum>;
    for (const auto cost :
         {&Costs::blockedNanoseconds, &Costs::cpuWaitNanoseconds, &Costs::kernelNanoseconds})
      time -= side.systemTime(cost).value_or(0);
    return std::max(time, 0.0);
  }

  static std::string hottestIn(const SiteCosts::Code &code) {
    const auto hottest = std::ranges::max_element(
        code.functions, {}, [](const auto &function) { return function.second; });
    constexpr size_t longest = 40;
    return hottest == code.functions.end() ? "" : shorten(abridge({hottest->first})[0], longest);
  }

  void compareSamples() {
    std::optional<SiteCosts::Sampled> old = before.sampled(), now = after.sampled();
    if (!old || !now || (newTime > oldTime ? now : old)->samples < fewestSamples)
      return;
    const double oldRun = runningTime(before, oldTime), newRun = runningTime(after, newTime);
    const bool areBothKnown = std::min(old->samples, now->samples) >= fewestSamples;
    // Which of the program's functions holds a site's code depends on inlining.
    Words measured{""};
    for (const Side *side : {&before.side, &after.side})
      for (const Site &site : side->runs[0].sites)
        measured.insert(stemOf(site.function));

    for (const auto part : {&SiteCosts::Sampled::libraries, &SiteCosts::Sampled::functions}) {
      const bool isLibrary = part == &SiteCosts::Sampled::libraries;
      for (const auto &[name, code] : (*old).*part)
        ((*now).*part)[name];
      for (const auto &[name, newCode] : (*now).*part) {
        const SiteCosts::Code &oldCode = ((*old).*part)[name];
        const double oldShare = ratio(oldCode.samples, old->samples).value_or(0);
        const double newShare = ratio(newCode.samples, now->samples).value_or(0);
        const double shift = std::abs(newShare - oldShare);
        // With too few samples on the faster side, all of its time may have been there.
        const auto timeOf = [](double samples, double share, double whole) {
          return samples < fewestSamples ? whole : share * whole;
        };
        const bool explains = explainsChange(timeOf(old->samples, oldShare, oldRun),
                                             timeOf(now->samples, newShare, newRun));
        const bool isReplaced = areBothKnown && shift >= 0.5;
        if (isLibrary ? !explains && !isReplaced
                      : !explains || shift < 0.25 || !hasOwnSymbol(name, measured))
          continue;
        const auto show = [&](double samples, double share, const SiteCosts::Code &code) {
          const std::string function = isLibrary ? hottestIn(code) : "";
          return samples < fewestSamples
                     ? "too few to tell"
                     : showPercent(share) + (function.empty() ? "" : " (" + function + ")");
        };
        found.push_back(fromTo("samples in " + abridge({name})[0],
                               show(old->samples, oldShare, oldCode),
                               show(now->samples, newShare, newCode)));
      }
    }
  }

  static bool hasOwnSymbol(const std::string &function, const Words &measured) {
    return !measured.contains(stemOf(function)) && stemOf(function) != "main" &&
           stemOf(function) != "MAIN" && function.find("omp_") == function.npos;
  }

  const SiteCosts &before, &after;
  const double oldTime, newTime; ///< In nanoseconds.
};

} // namespace

std::string fromTo(const std::string &what, const std::string &before, const std::string &after) {
  return what + ": " + before + " -> " + after;
}

std::vector<std::string> changesOf(const SiteCosts &before, const SiteCosts &after,
                                   const Shift &time) {
  return Changes(before, after, time).found;
}

} // namespace pragmeter
