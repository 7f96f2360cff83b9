#include "runtime/threads/ThreadCounters.h"

#include "runtime/counters/Trial.h"
#include "runtime/process/Board.h"

#include <utility>

namespace pragmeter {

CounterSetup::CounterSetup(CounterPlan planned)
    : plan(std::move(planned)), costs(size_t(Operation::Count) * plan.events.size()),
      repeatable(plan.select(isRepeatable)) {}

bool ThreadCounters::start(CounterSetup &setup, const Counters *own, SharedCounters *shared,
                           Arena &arena) {
  const size_t events = setup.plan.events.size();
  states = static_cast<State *>(arena.allocate(events * sizeof(State)));
  readings = static_cast<int64_t *>(arena.allocate(events * sizeof(int64_t)));
  readingCosts = static_cast<int64_t *>(arena.allocate(modeCount * events * sizeof(int64_t)));
  if (!states || !readings || !readingCosts)
    return false;
  this->setup = &setup;
  this->own = own;
  this->shared = shared;
  eventCount = events;
  costs = setup.costs.data();
  counted = setup.plan.countable();
  expected = setup.plan.perThread();
  usesFloats = expected & setup.plan.select([](const PlannedEvent &e) { return e.usesFloats; });
  errnoOfThread = &errno;
  running = own;
  readsShared = shared;
  if (running)
    readOwn(Operation::None);
  return true;
}

const Counters *ThreadCounters::stop() {
  running = false;
  return std::exchange(own, nullptr);
}

// Between a reading and its use, which it leaves as if nothing had happened since.
void ThreadCounters::measureReading(unsigned mode) noexcept {
  measuredModes |= 1U << mode;
  if (!setup->repeatable)
    return;
  constexpr size_t trials = 4;
  int64_t *const taken = readings;
  int64_t series[trials][mostEvents] = {};
  for (auto &values : series) {
    readings = values;
    takeReading();
  }
  readings = taken;
  for (size_t event = 0; event < eventCount; ++event) {
    int64_t least = INT64_MAX;
    for (size_t trial = 1; trial < trials; ++trial)
      least = std::min(least, series[trial][event] - series[trial - 1][event]);
    readingCosts[mode * eventCount + event] = setup->repeatable >> event & 1 ? least : 0;
    states[event].reading -= taken[event];
  }
  takeReading();
  for (size_t event = 0; event < eventCount; ++event)
    states[event].reading += taken[event];
}

void ThreadCounters::skip(Operation operation) noexcept {
  if (!running)
    return;
  const int64_t *ofReading = costOfReading(takeReading().mode);
  for (size_t event = 0; event < eventCount; ++event) {
    states[event].reading = readings[event];
    states[event].debt = costsOf(operation)[event].after + ofReading[event];
  }
}

void ThreadCounters::readShared(Operation operation) noexcept {
  {
    const SignalsBlocked blocked;
    const CancellationGuard guard; // So that a cancellation acts here, and not in there.
    shared->refresh();
  }
  skip(operation);
}

bool ThreadCounters::pause(Operation operation) noexcept {
  if (running)
    readOwn(operation);
  return std::exchange(running, false);
}

void ThreadCounters::resume(Operation operation) noexcept {
  running = own;
  skip(operation);
}

void ThreadCounters::addDebt(Operation operation, int64_t times) noexcept {
  const Cost *cost = costsOf(operation);
  for (size_t event = 0; event < eventCount; ++event)
    states[event].debt += times * (cost[event].before + cost[event].after);
}

void ThreadCounters::lose(uint64_t unread, uint64_t stalled) noexcept {
  if (unread)
    record(Incident::CountersLost);
  uint64_t lost = unread;
  if (stalled & ~unread) {
    const uint64_t onPmu = setup->plan.select([](const PlannedEvent &e) { return e.usesPmu; });
    board().counterFaults.stalled |= onPmu & expected;
    lost |= onPmu & expected;
  }
  counted = counted & ~lost;
  expected &= ~lost;
}

} // namespace pragmeter
