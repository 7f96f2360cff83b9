#include "runtime/threads/Calibration.h"

#include "runtime/counters/Trial.h"
#include "runtime/threads/Threads.h"

namespace pragmeter {
namespace {

template <typename T> T &orThrow(T *made) { return made ? *made : throw std::bad_alloc(); }

} // namespace

Calibration::Calibration(const ThreadState &real)
    : setup(*real.counters.setup), shared(setup.plan, faults) {
  Arena arena;
  scratch = &orThrow(arena.create<ThreadState>());
  scratch->arena = arena;
  scratch->stack = real.stack;
  scratch->triedWatching = true;
  if (real.trace) {
    scratch->trace = &orThrow(scratch->arena.create<TraceBuffer>());
    scratch->trace->last = &orThrow(scratch->arena.create<TraceBuffer::Block>());
    scratch->trace->last->room = TraceBuffer::blockEvents;
  }
  if (!scratch->counters.start(setup, real.counters.own, real.counters.shared ? &shared : nullptr,
                               scratch->arena))
    throw std::bad_alloc();

  // Guarding against cancellation costs less where it is off already, as it is here. Every point at
  // which it could act is inside such a guard.
  pthread_setcanceltype(PTHREAD_CANCEL_DEFERRED, &savedCancelType);
  pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, &savedCancelState);
  hot = {.current = &scratch->tree.root, .thread = scratch};
  measure(Operation::None, [] {});
}

Calibration::~Calibration() {
  hot = saved;
  pthread_setcancelstate(savedCancelState, nullptr);
  pthread_setcanceltype(savedCancelType, nullptr);
  disbandTeams(*scratch);
  scratch->tree.release();
  scratch->arena.release();
}

pragmeter_site &Calibration::addSite(uint32_t flags) {
  SiteRecord &record = orThrow(scratch->arena.create<SiteRecord>());
  pragmeter_site &site = record.descriptor = makeSite(PRAGMETER_SITE_BLOCK);
  site.flags = flags;
  site.index = ++sites;
  orThrow(scratch->addChild(*hot.current, record));
  return site;
}

[[gnu::noinline]] void Calibration::sample(void (*run)(void *), void *callable) {
  ThreadCounters &counters = scratch->counters;
  const size_t events = counters.eventCount;
  int64_t first[mostEvents], middle[mostEvents];
  counters.skip(Operation::None);
  for (size_t event = 0; event < events; ++event)
    first[event] = counters.count(event);
  run(callable);
  for (size_t event = 0; event < events; ++event)
    middle[event] = counters.count(event);
  counters.readOwn(Operation::None);
  for (size_t event = 0; event < events; ++event)
    least[event] = {std::min(least[event].before, middle[event] - first[event]),
                    std::min(least[event].after, counters.count(event) - middle[event])};
}

void Calibration::store(Operation operation, int64_t times) {
  const size_t events = setup.plan.events.size();
  for (size_t event = 0; event < events; ++event) {
    const auto [before, after] = least[event];
    if (operation == Operation::None)
      harness[event] = after;
    else
      setup.costs[size_t(operation) * events + event] = {before / times,
                                                         (after - harness[event]) / times};
    const PlannedEvent &planned = setup.plan.events[event];
    if (operation == Operation::Stop && before > 0 && planned.usesPmu && alwaysAdvances(planned))
      setup.ticking |= uint64_t{1} << event;
  }
}

void calibrateOnce(const ThreadState &thread, bool &done,
                   const std::function<void(Calibration &)> &calibrate) try {
  if (!thread.counters.hasAllItsOwn())
    return;
  const std::scoped_lock lock(counterSetupMutex);
  if (done)
    return;
  Calibration calibration(thread);
  calibrate(calibration);
  done = true;
} catch (const std::bad_alloc &) {
  record(Incident::OutOfMemory);
}

} // namespace pragmeter
