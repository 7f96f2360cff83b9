#include "runtime/threads/Threads.h"

#include "runtime/process/Incidents.h"
#include "runtime/process/Limits.h"
#include "runtime/process/Process.h"
#include "runtime/system/Clock.h"
#include "runtime/system/LoadedFiles.h"
#include "runtime/threads/Calibration.h"
#include "runtime/threads/Feature.h"
#include "runtime/threads/ThreadState.h"

namespace pragmeter {
namespace {

constinit Threads *allThreads = nullptr;
// A forked child keeps these two.
constinit CounterSetup *counterSetup = nullptr;
constinit bool isCalibrated = false;
constinit SharedCounters *sharedCounters = nullptr;
constinit pthread_key_t endKey = {};
constinit bool hasEndKey = false;

void startCounters(ThreadState &thread) {
  const std::scoped_lock lock(counterSetupMutex);
  if (!counterSetup)
    counterSetup = new CounterSetup(planCounters(settings().events));
  const CounterPlan &plan = counterSetup->plan;
  if (plan.events.empty())
    return;
  if (!sharedCounters && plan.countable() != plan.perThread()) {
    sharedCounters = new SharedCounters(plan);
    sharedCounters->start();
  }
  if (plan.perThread())
    touchOwnCode();
  auto own = plan.perThread() ? std::make_unique<Counters>(plan, plan.perThread()) : nullptr;
  if (!thread.counters.start(*counterSetup, own.get(), sharedCounters, thread.arena))
    throw std::bad_alloc();
  (void)own.release(); // NOLINT(bugprone-unused-return-value): detach() deletes it.
}

void detach(ThreadState &thread) {
  const InsideRuntime inside;
  thread.closeInside(thread.tree.root);
  const ProgramStateKeeper keeper;
  notifyFeatures(&Feature::detach, thread);
  hot.current = &noNode;
  hot.thread = nullptr;
  if (const Counters *own = thread.counters.stop()) {
    const std::scoped_lock lock(counterSetupMutex);
    delete own;
  }
  releaseThread(thread);
}

void onThreadEnd(void *value) {
  if (!hot.thread)
    return;
  // The program's own destructors may hold regions, so wait for one round of them.
  if (value == hot.thread)
    pthread_setspecific(endKey, &endKey);
  else
    detach(*hot.thread);
}

void keepRows(Threads &all, ThreadState &thread) {
  Thread rows = collectRows(thread, all.paths, {readClock(), nanosecondsPerTick()});
  if (rows.rows.empty())
    return;
  rows.endedNanoseconds = nanosecondsSinceStart();
  // Always keep the first: the main thread may end before the others.
  if (all.finished.size() < finishedThreadsKeptApart || thread.number == 0)
    all.finished.push_back(std::move(rows));
  else
    all.pool.add(rows, all.counters->plan);
}

} // namespace

constinit Mutex threadsMutex;
constinit Mutex counterSetupMutex;

Threads &threads() {
  if (!allThreads)
    allThreads = new Threads;
  return *allThreads;
}

void prepareThreads() { hasEndKey = pthread_key_create(&endKey, onThreadEnd) == 0; }

void forgetThreads() {
  sharedCounters = nullptr;
  if (counterSetup)
    counterSetup->stalled = 0;
  allThreads = nullptr;
  hot = {&noNode, &InsideRuntime::emptySlot, 0, nullptr, hot.insideRuntime};
}

ThreadState *attachThread() {
  if (hot.thread)
    return hot.thread;
  const OverheadGuard guard;
  if (!startRuntime())
    return nullptr;
  Arena arena;
  auto *thread = arena.create<ThreadState>();
  try {
    if (!thread)
      throw std::bad_alloc();
    thread->arena = arena;
    thread->stack.locateIfMainThread();
    startCounters(*thread);

    const std::scoped_lock lock(threadsMutex);
    Threads &all = threads();
    all.counters = counterSetup;
    all.sharedCounters = sharedCounters;
    thread->number = all.seen;
    notifyFeatures(&Feature::attach, *thread);
    thread->fast = usesCycleCounter() && !thread->counters.isActive() && !thread->countsWork &&
                   !thread->marksRanges;
    ++all.seen;
    thread->startedNanoseconds = nanosecondsSinceStart();
    thread->next = all.living;
    if (all.living)
      all.living->previous = thread;
    all.living = thread;
  } catch (const std::bad_alloc &) {
    (thread ? thread->arena : arena).release();
    record(Incident::OutOfMemory);
    return nullptr;
  }
  calibrateOnce(*thread, isCalibrated,
                [](Calibration &with) { notifyFeatures(&Feature::calibrate, with); });
  if (hasEndKey)
    pthread_setspecific(endKey, thread);
  hot.thread = thread;
  hot.current = &thread->tree.root;
  if (thread->number == 0)
    onFirstThread();
  return thread;
}

void releaseThread(ThreadState &thread) {
  if (--thread.holders != 0)
    return;
  {
    const std::scoped_lock lock(threadsMutex);
    Threads &all = threads();
    try {
      keepRows(all, thread);
    } catch (const std::bad_alloc &) {
      return; // The tree stays, and is reported like a living thread's.
    }
    (thread.previous ? thread.previous->next : all.living) = thread.next;
    if (thread.next)
      thread.next->previous = thread.previous;
  }
  thread.tree.release();
  thread.arena.release();
}

} // namespace pragmeter
