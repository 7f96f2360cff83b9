// Verdicts on time that a region's own code did not take.
#include "report/explain/Judge.h"
#include "report/figures/Metrics.h"
#include "report/figures/Sampled.h"
#include "support/Format.h"
#include "support/Text.h"
#include "support/Units.h"

#include <fmt/ranges.h>

namespace pragmeter {

/// Of the region's own time, or nothing if that was not watched.
std::optional<double> Judge::ownShare(Sum SystemCostsOf<Sum>::*cost) const {
  if (!wasWatched(region))
    return std::nullopt;
  const std::optional<double> share =
      ratio(double(region.sampled->own.*cost), double(totals.selfNanoseconds));
  return share ? std::optional(std::min(*share, 1.0)) : std::nullopt;
}

void Judge::addSystemFigures() {
  constexpr size_t mostNamed = 3;
  const std::vector<SampleShare> hot =
      sharesByInlined(report, region.sampled ? region.sampled->counts : SampleCounts());
  for (size_t rank = 0;
       hot.size() > 1 && rank < std::min(hot.size(), mostNamed) && hot[rank].share >= 0.1; ++rank)
    result.figures.push_back(showPercent(hot[rank].share) + " of its samples in " +
                             shorten(printable(nameOf(*hot[rank].place)), 40));
  const std::pair<Sum SystemCostsOf<Sum>::*, const char *> costs[] = {
      {&SystemCostsOf<Sum>::blockedNanoseconds, " blocked"},
      {&SystemCostsOf<Sum>::cpuWaitNanoseconds, " waiting for a CPU"},
      {&SystemCostsOf<Sum>::kernelNanoseconds, " in the kernel"}};
  for (const auto &[cost, words] : costs)
    if (ownShare(cost) >= 0.05)
      result.figures.push_back(showPercent(ownShare(cost)) + words);
  if (wasWatched(region) && region.sampled->own.grownBytes >= 10'000'000)
    result.figures.push_back("memory grew by " +
                             showAmount(double(region.sampled->own.grownBytes), "B"));
}

bool Judge::sharesCores() {
  const std::optional<Misplacement> &found = report.usage.misplacement;
  // What one thread waits for a CPU, the others of its team wait in a barrier.
  const bool suffers = ownShare(&SystemCostsOf<Sum>::cpuWaitNanoseconds) >= 0.2 ||
                       region.threaded || region.spread.ranks > 1;
  return found && found->kind == Misplacement::Kind::Shared && suffers &&
         give("sharing a core", found->text, {found->remedy.c_str()});
}

/// Waiting for a CPU only stretches whatever else it does.
bool Judge::dominates(std::optional<double> share) const {
  return share && *share > (1 - ownShare(&SystemCostsOf<Sum>::cpuWaitNanoseconds).value_or(0)) / 2;
}

bool Judge::isBlocked() {
  const std::optional<double> share = ownShare(&SystemCostsOf<Sum>::blockedNanoseconds);
  return dominates(share) &&
         give("blocked",
              "it waits for I/O, a lock or a timer for " + showPercent(share) + " of its own time",
              {"read and write less, in larger pieces, or in the background; hold locks for less "
               "time"});
}

bool Judge::inKernel() {
  const std::optional<double> share = ownShare(&SystemCostsOf<Sum>::kernelNanoseconds);
  return dominates(share) &&
         give("system-bound",
              "about " + showPercent(share) +
                  " of its own time is in the kernel, for system calls or page faults",
              {"keep large buffers rather than allocate them anew, and make fewer and larger "
               "system calls"});
}

bool Judge::inLibraries() {
  constexpr size_t mostNamed = 3;
  if (!region.sampled)
    return false;
  double share = 0;
  std::vector<std::string> named;
  for (const SampleShare &one : sharesByFunction(report, region.sampled->counts)) {
    if (report.sampling.isInProgram(*one.place) || one.place->module == unwatchedName)
      continue;
    share += one.share;
    if (named.size() < mostNamed && (named.empty() || one.share >= 0.05))
      named.push_back(fmt::format("{}{}{} {}", one.place->function,
                                  one.place->function.empty() ? "" : " of ", one.place->module,
                                  showPercent(one.share)));
  }
  return share >= 0.5 && give("in libraries",
                              printable(fmt::format("{} of its samples are there: {}",
                                                    showPercent(share), fmt::join(named, ", "))),
                              {"call them less, or on larger pieces, and see that you link a build "
                               "that is tuned for this processor"});
}

} // namespace pragmeter
