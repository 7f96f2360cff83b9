#include "runtime/observe/Reconcile.h"

#include "runtime/tree/Estimates.h"
#include "support/Rounding.h"

#include <algorithm>

namespace pragmeter {
namespace {

/// With nested regions. Time in the kernel, and any that went unwatched, is missing.
std::vector<double> seenTimes(std::span<const SampledNode> nodes, uint64_t period) {
  std::vector<double> seen(nodes.size());
  for (size_t at = nodes.size(); at-- > 1;) {
    seen[at] += double(nodes[at].samples * period + nodes[at].offCpuNanoseconds);
    seen[nodes[at].parent] += seen[at];
  }
  return seen;
}

void adopt(std::span<const SampledNode> nodes, std::span<const TickTally> tallies) {
  std::vector<int64_t> ownChange(nodes.size());
  for (size_t at = nodes.size(); at-- > 1;)
    if (Row *row = nodes[at].row) {
      const auto change = int64_t(tallies[at].ticks - row->nanoseconds);
      ownChange[nodes[at].parent] -= change;
      row->nanoseconds = tallies[at].ticks;
      row->selfNanoseconds = std::clamp<int64_t>(
          int64_t(row->selfNanoseconds) + ownChange[at] + change, 0, int64_t(row->nanoseconds));
      if (row->waitNanoseconds)
        row->waitNanoseconds = std::min(*row->waitNanoseconds, row->nanoseconds);
    }
}

} // namespace

void reconcileEstimates(std::span<const SampledNode> nodes, uint64_t period) {
  const std::vector<double> seen = seenTimes(nodes, period);
  std::vector<TickTally> tallies(nodes.size(), {.ticks = INT64_MAX});
  std::vector<size_t> timedAround(nodes.size());
  bool hasChanged = false;
  for (size_t at = 1; at < nodes.size(); ++at) {
    Row *row = nodes[at].row;
    const size_t outer = timedAround[nodes[at].parent];
    const bool isSampled = row && row->untimedCalls;
    timedAround[at] = !row || isSampled || row->timeUnknown ? outer : at;
    TickTally &tally = tallies[at] = {
        .parent = nodes[at].parent, .ticks = row ? row->nanoseconds : 0, .isSampled = isSampled};
    if (!isSampled)
      continue;
    // It has what was seen in it, and cannot have what was seen elsewhere.
    const auto estimate = double(row->nanoseconds);
    const double least = seen[at],
                 most = !outer
                            ? estimate
                            : std::max(double(tallies[outer].ticks) - (seen[outer] - least), least);
    const double deviation = rootOf(std::max(estimate, least) * double(period));
    if (estimate < least - 3 * deviation || estimate > most + 3 * deviation) {
      tally.ticks = rounded(estimate < least ? least : most);
      row->errorNanoseconds = std::max<uint64_t>(row->errorNanoseconds, rounded(2 * deviation));
      hasChanged = true;
    }
    tally.estimated = std::min<uint64_t>(
        tally.ticks, rounded(double(tally.ticks) * double(row->untimedCalls) / double(row->calls)));
  }
  if (!hasChanged)
    return;
  fitEstimates(tallies);
  adopt(nodes, tallies);
}

} // namespace pragmeter
