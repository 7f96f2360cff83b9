#include "runtime/threads/SharedCounters.h"

#include "runtime/system/ProgramState.h"

#include <functional>

namespace pragmeter {

constinit Mutex sharedCountersMutex;

SharedCounters::SharedCounters(const CounterPlan &plan)
    : events(plan.countable() & ~plan.perThread()),
      gauges(plan.select(std::mem_fn(&Event::isGauge))), plan(plan), first(plan.events.size()),
      latest(plan.events.size()) {}

void SharedCounters::start() {
  counters = std::make_unique<Counters>(plan, events);
  unreadable = events & ~counters->read(first.data());
  for (size_t event = 0; event < first.size(); ++event) {
    neverRegistered |= uint64_t{first[event] == notRegistered} << event;
    if (gauges >> event & 1)
      latest[event] = first[event] == notRegistered ? noReading : first[event];
  }
}

void SharedCounters::refresh() noexcept {
  const ProgramStateKeeper keeper;
  const std::scoped_lock lock(sharedCountersMutex);
  if (!counters)
    return;
  int64_t values[mostEvents];
  const uint64_t read = counters->read(values);
  if (events & ~read)
    unreadable |= events & ~read;
  for (uint64_t left = read; left; left &= left - 1)
    accept(std::countr_zero(left), values[std::countr_zero(left)]);
}

void SharedCounters::accept(int event, int64_t value) {
  const uint64_t bit = uint64_t{1} << event;
  if (!(moved & bit)) {
    if (value == first[event])
      return;
    moved |= bit;
    if ((neverRegistered & bit) || plan.events[event].restartsAtZero)
      first[event] = 0;
    neverRegistered &= ~bit;
  }
  if (looksLikeDouble(value))
    fractional |= bit;
  else if (gauges & bit)
    latest[event] = value;
  else if (value - first[event] < latest[event])
    wentDown |= bit;
  else
    latest[event] = value - first[event];
}

SharedSpan &SharedCounters::spanBelow(SharedSpan *parent, uint32_t siteIndex) {
  const std::scoped_lock lock(sharedCountersMutex);
  SharedSpan &span = (parent ? *parent : root).inner[siteIndex];
  prepare(span);
  return span;
}

std::vector<std::string> SharedCounters::describeSpoiled() const {
  const std::pair<uint64_t, const char *> causes[] = {
      {unreadable, "it is unknown in regions that were open once it could not be read; its library "
                   "may have withdrawn it"},
      {wentDown, "it went down, so it is a gauge and no count; end its name in @max for its "
                 "highest reading"},
      {fractional, "its values are not whole numbers; count an integer form of it"},
      {neverRegistered, "no library registered it; check its name, which is sde:::LIBRARY::EVENT"}};
  std::vector<std::string> notes;
  for (const auto &[affected, cause] : causes)
    if (affected)
      notes.push_back(plan.namesOf(affected) + ": " + cause);
  return notes;
}

} // namespace pragmeter
