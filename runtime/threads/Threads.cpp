#include "runtime/threads/Threads.h"

#include "runtime/process/Family.h"
#include "runtime/process/Limits.h"
#include "runtime/process/Postings.h"
#include "runtime/process/Process.h"
#include "runtime/system/Clock.h"
#include "runtime/system/LoadedFiles.h"
#include "runtime/system/OwnStack.h"
#include "runtime/threads/Calibration.h"
#include "runtime/threads/Feature.h"
#include "runtime/threads/ThreadState.h"

namespace pragmeter {
namespace {

// A forked child keeps these two.
constinit CounterSetup *counterSetup = nullptr;
constinit bool isCalibrated = false;
constinit SharedCounters *sharedCounters = nullptr;
constinit bool hasPostedPlan = false;
constinit pthread_key_t endKey = {};
constinit bool hasEndKey = false;

void post(const CounterPlan &plan) {
  board().counterFacts.post(pack(CounterFacts{
      .events = {plan.events.begin(), plan.events.end()},
      .notes = plan.notes,
      .readNanoseconds = plan.readNanoseconds,
      .countable = plan.countable(),
      .shared = plan.countable() & ~plan.perThread(),
      .unproven = plan.select([](const PlannedEvent &e) { return e.usesPmu && e.stayedZero; })}));
  hasPostedPlan = true;
}

void startCounters(ThreadState &thread) {
  const std::scoped_lock lock(counterSetupMutex);
  if (!counterSetup)
    counterSetup = new CounterSetup(planCounters(settings().events));
  const CounterPlan &plan = counterSetup->plan;
  if (!hasPostedPlan)
    post(plan);
  if (plan.events.empty())
    return;
  if (!sharedCounters && plan.countable() != plan.perThread()) {
    sharedCounters = new SharedCounters(plan, board().counterFaults);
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
  const Uninterrupted uninterrupted;
  thread.closeInside(thread.tree.root);
  const InsideRuntime inside;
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
  if (!hot.thread || !ownsFigures())
    return;
  // The program's own destructors may hold regions, so wait for one round of them.
  if (value == hot.thread)
    pthread_setspecific(endKey, &endKey);
  else
    detach(*hot.thread);
}

/// Without events it allocates nothing from the C library, and so is safe in a signal handler.
void attach() {
  if (!startRuntime() || !ownsFigures())
    return;
  Arena arena;
  ThreadState *thread = openBoard() ? arena.create<ThreadState>() : nullptr;
  try {
    if (!thread)
      throw std::bad_alloc();
    thread->arena = arena;
    if (!settings().events.empty())
      startCounters(*thread);
  } catch (const std::bad_alloc &) {
    (thread ? thread->arena : arena).release();
    return record(Incident::OutOfMemory);
  }
  Board &all = board();
  thread->number = all.threadsSeen++;
  if (thread->number == 0 && settings().hotspotNanoseconds) {
    all.peakAtFirstRegion = peakBytesOf(0).value_or(0);
    all.ticksAtFirstRegion = readClock();
  }
  notifyFeatures(&Feature::attach, *thread);
  thread->fast = usesCycleCounter() && !thread->counters.isActive() && !thread->countsWork &&
                 !thread->marksRanges;
  thread->startedNanoseconds = nanosecondsSinceStart();
  ThreadState *previous = all.latestThread;
  do
    thread->previous = previous;
  while (!all.latestThread.compare_exchange_weak(previous, thread));
  hot.thread = thread;
  hot.current = &thread->tree.root;
  if (hasEndKey)
    pthread_setspecific(endKey, thread);
  all.enteredRegion = true;
  if (all.threadsListed++ < threadsSampledAtOnce)
    ringKeeper();
}

} // namespace

constinit Mutex threadsMutex;
constinit Mutex counterSetupMutex;

void prepareThreads() { hasEndKey = pthread_key_create(&endKey, onThreadEnd) == 0; }

void forgetThreads() {
  sharedCounters = nullptr;
  hasPostedPlan = false;
  hot.current = &noNode;
  hot.slots = &HotState::emptySlot;
  hot.mask = 0;
  hideInlineCache();
  hot.thread = nullptr;
  hot.hostLevels = std::min<uint16_t>(hot.hostLevels, 1);
}

void createThreadState() {
  onOwnStack(attach);
  if (!hot.thread)
    return;
  hot.thread->stack.locateIfMainThread();
  if (hot.thread->counters.isActive())
    onOwnStack([] {
      calibrateOnce(*hot.thread, isCalibrated,
                    [](Calibration &with) { notifyFeatures(&Feature::calibrate, with); });
    });
}

void releaseThread(ThreadState &thread) {
  if (--thread.holders != 0)
    return;
  thread.tree.release();
  thread.endedNanoseconds = std::max<uint64_t>(nanosecondsSinceStart(), 1);
  const uint32_t nodes = thread.tree.nodeCount();
  // Always keep the first: the main thread may end before the others.
  if ((nodes && board().threadsFinished++ < finishedThreadsKeptApart) || thread.number == 0)
    return;
  thread.isPooled = true;
  notifyFeatures(&Feature::pool, nodes);
}

} // namespace pragmeter
