#include "report/figures/Totals.h"

#include "report/figures/CountedTotals.h"
#include "report/figures/Lifetime.h"

#include <algorithm>

namespace pragmeter {

void Totals::add(const Process &process, const Thread &thread, const Row &row) {
  declaresFlops |= row.flops.state != Work::State::NotGiven;
  declaresBytes |= row.bytes.state != Work::State::NotGiven;
  if (!isMeasured(row)) {
    skipped += row.skipped;
    addWork(flops, row.flops);
    addWork(bytes, row.bytes);
    return;
  }

  ++rows;
  addFields(*this, row);
  addCountedRow(*this, row);
  if (row.calls > row.recursiveCalls)
    callerNanoseconds += row.nanoseconds;
  if (!thread.pooled) {
    longestNanoseconds = std::max(longestNanoseconds, row.nanoseconds);
    longestSelfNanoseconds = std::max(longestSelfNanoseconds, row.selfNanoseconds);
  }
  timeIsImpossible |= !row.timeUnknown && !couldHold(process, thread, row);
  if (untimedCalls || lostItsTime())
    minNanoseconds = maxNanoseconds = std::nullopt;

  // A pool does not say how many of its threads came here, nor which of them waited.
  threads += std::max<uint64_t>(thread.pooled, 1);
  longestBusyIsKnown &= thread.pooled <= 1;
  if (row.waitNanoseconds) {
    uint64_t wait = std::min(*row.waitNanoseconds, row.nanoseconds);
    waitNanoseconds.sum -= *row.waitNanoseconds - wait; // No thread waits longer than it runs.
    longestBusyNanoseconds = std::max(longestBusyNanoseconds, row.nanoseconds - wait);
  }
}

std::optional<Sum> Totals::known(const PartialSum &partial) const {
  return rows != 0 && partial.parts == rows ? std::optional(partial.sum) : std::nullopt;
}

std::optional<Sum> Totals::counter(size_t event) const {
  return event < counters.size() ? known(counters[event]) : std::nullopt;
}

std::optional<double> Totals::ifTimed(Sum time) const {
  if (lostItsTime() || (calls <= recursiveCalls && nanoseconds == 0))
    return std::nullopt;
  return static_cast<double>(time);
}

std::optional<double> Totals::meanCallTime() const {
  if (calls <= recursiveCalls || unfinished || lostItsTime())
    return std::nullopt;
  return static_cast<double>(callerNanoseconds) / static_cast<double>(calls - recursiveCalls);
}

std::optional<double> Totals::waitTime() const {
  return known(waitNanoseconds) ? ifTimed(waitNanoseconds.sum) : std::nullopt;
}

std::optional<double> Totals::busyTime() const {
  return known(waitNanoseconds) ? ifTimed(nanoseconds - waitNanoseconds.sum) : std::nullopt;
}

std::optional<double> Totals::longestBusyTime() const {
  return known(waitNanoseconds) && longestBusyIsKnown ? ifTimed(longestBusyNanoseconds)
                                                      : std::nullopt;
}

} // namespace pragmeter
