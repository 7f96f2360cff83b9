#include "runtime/threads/SharedCounters.h"

#include "runtime/threads/ThreadState.h"

#include <functional>

namespace pragmeter {

constinit Mutex sharedCountersMutex;

SharedCounters::SharedCounters(const CounterPlan &plan, CounterFaults &faults)
    : events(plan.countable() & ~plan.perThread()),
      gauges(plan.select(std::mem_fn(&Event::isGauge))), plan(plan), faults(faults),
      first(plan.events.size()), latest(plan.events.size()) {}

void SharedCounters::start() {
  counters = std::make_unique<Counters>(plan, events);
  faults.unreadable = events & ~counters->read(first.data());
  for (size_t event = 0; event < first.size(); ++event) {
    faults.neverRegistered |= uint64_t{first[event] == notRegistered} << event;
    if (gauges >> event & 1)
      latest[event] = first[event] == notRegistered ? noReading : first[event];
  }
}

void SharedCounters::refresh() noexcept {
  const Uninterrupted uninterrupted;
  const InsideRuntime inside; // A library's callback may hold regions.
  const ProgramStateKeeper keeper;
  const std::scoped_lock lock(sharedCountersMutex);
  if (!counters)
    return;
  int64_t values[mostEvents];
  const uint64_t read = counters->read(values);
  if (events & ~read)
    faults.unreadable |= events & ~read;
  for (uint64_t left = read; left; left &= left - 1)
    accept(std::countr_zero(left), values[std::countr_zero(left)]);
}

void SharedCounters::accept(int event, int64_t value) {
  const uint64_t bit = uint64_t{1} << event;
  if (!(moved & bit)) {
    if (value == first[event])
      return;
    moved |= bit;
    if ((faults.neverRegistered & bit) || plan.events[event].restartsAtZero)
      first[event] = 0;
    faults.neverRegistered &= ~bit;
  }
  if (looksLikeDouble(value))
    faults.fractional |= bit;
  else if (gauges & bit)
    latest[event] = value;
  else if (value - first[event] < latest[event])
    faults.wentDown |= bit;
  else
    latest[event] = value - first[event];
}

SharedSpan *SharedCounters::spanBelow(SharedSpan *parent, uint32_t siteIndex) noexcept try {
  const std::scoped_lock lock(sharedCountersMutex);
  SharedSpan &span = (parent ? *parent : root).inner[siteIndex];
  prepare(span);
  return &span;
} catch (const std::bad_alloc &) {
  return nullptr;
}

} // namespace pragmeter
