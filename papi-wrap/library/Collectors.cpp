#include "papi-wrap/library/Collectors.h"

#include "papi-wrap/library/Entry.h"
#include "runtime/process/Process.h"
#include "runtime/system/Files.h"
#include "runtime/system/LoadedFiles.h"
#include "runtime/system/Mutex.h"
#include "runtime/threads/Calibration.h"
#include "runtime/threads/Tallies.h"
#include "runtime/threads/ThreadState.h"
#include "support/Text.h"

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

namespace pragmeter {
namespace {

/// One thread's stay in a collector.
struct Visit {
  uint64_t depth = 0; ///< Starts not yet stopped. Only the outermost counts.
  bool counts = false;
  int teamThread = -1;
  const Team *runningTeam = nullptr;
  /// Only the visitor touches these: its tallies are subtracted at the start and added at the stop.
  std::vector<int64_t> columns;
};

struct Collector : Collected {
  uint64_t runningSince = 0;
  std::map<pthread_t, Visit> visits;
  SharedSpan span;

  void forgetFigures() {
    Collector fresh;
    fresh.name = std::move(name);
    *this = std::move(fresh);
  }
};

struct State {
  std::deque<Collector> collectors;
  bool warnedOfHandle = false;
  bool warnedOfStop = false;
};

constinit Mutex mutex;
constinit State *state = nullptr;

State &theState() {
  if (!state)
    state = new State;
  return *state;
}

/// Mistakes that end the program with the original are only named here, once.
void warnOnce(bool &warned, const std::string &message) {
  const OverheadGuard guard;
  if (!std::exchange(warned, true) && isMeasuring())
    warn(printable(message));
}

Collector *find(int64_t handle) {
  auto &collectors = theState().collectors;
  if (handle >= 0 && handle < std::ssize(collectors))
    return &collectors[handle];
  warnOnce(state->warnedOfHandle, std::to_string(handle) + " is not a handle from pw_new_collector;"
                                                           " calls with such handles do nothing");
  return nullptr;
}

/// Null if no event is counted on this thread.
ThreadState *countingThread() {
  if (!isMeasuring() || settings().events.empty())
    return nullptr;
  return attachThread();
}

void growTo(std::vector<int64_t> &values, size_t size) {
  if (values.size() >= size)
    return;
  const OverheadGuard guard;
  values.resize(size);
}

/// Inside a team, a thread has one column, for itself and any team nested in it.
std::span<int64_t> columnsFor(Visit &visit, const ThreadState &thread) {
  const size_t size =
      thread.counters.eventCount * (visit.teamThread < 0 ? tallyColumns(thread) : 1);
  growTo(visit.columns, size);
  return {visit.columns.data(), size};
}

Visit &visitTo(Collector &collector) {
  if (auto known = collector.visits.find(pthread_self()); known != collector.visits.end())
    return known->second;
  const OverheadGuard guard;
  return collector.visits[pthread_self()];
}

void stepShared(Collector &collector, SharedCounters &shared, int change) {
  if (collector.sharedCounts.empty()) {
    const OverheadGuard guard;
    shared.prepare(collector.span);
    for (size_t event = 0; event < collector.span.credited.size(); ++event)
      collector.sharedCounts.push_back(shared.gauges >> event & 1 ? SharedCounters::noReading : 0);
  }
  shared.step(collector.span, change,
              [&](int event) -> int64_t & { return collector.sharedCounts[event]; });
}

void start(int64_t handle, int teamThread) {
  ThreadState *thread = countingThread();
  Collector *collector = nullptr;
  std::span<int64_t> columns;
  {
    const std::scoped_lock lock(mutex);
    collector = find(handle);
    Visit *visit = collector ? &visitTo(*collector) : nullptr;
    if (!visit || visit->depth++ > 0)
      return;
    if (collector->runningOn++ == 0)
      collector->runningSince = monotonicNanoseconds();
    visit->counts = thread && thread->counters.eventCount;
    if (!visit->counts)
      return;
    ++tallyReaders;
    visit->teamThread = teamThread;
    visit->runningTeam = thread->teamwork.innermostLed;
    columns = columnsFor(*visit, *thread);
    std::ranges::fill(visit->columns, 0);
  }
  addTeamTallies(*thread, -1, columns);
  thread->counters.read(Operation::StartCollector);
  addOwnTally(*thread, -1, columns.data());
  if (SharedCounters *shared = thread->counters.shared) {
    const std::scoped_lock lock(mutex);
    stepShared(*collector, *shared, 1);
  }
}

void addCounts(Collector &collector, Visit &visit, const ThreadState &thread) {
  const std::span<int64_t> columns = columnsFor(visit, thread);
  addTeamTallies(thread, 1, columns);
  addOwnTally(thread, 1, columns.data());
  const size_t first = std::max(visit.teamThread, 0) * thread.counters.eventCount;
  growTo(collector.counts, first + columns.size());
  for (size_t i = 0; i < columns.size(); ++i)
    collector.counts[first + i] += columns[i];
}

/// The caller's own visit; or else the only one there is, as between two `omp single`.
Visit *visitToStop(Collector &collector, Visit &own) {
  if (own.depth > 0)
    return &own;
  for (auto &[thread, visit] : collector.visits)
    if (visit.depth > 0 && collector.runningOn == 1)
      return &visit;
  warnOnce(state->warnedOfStop, "collector '" + collector.name +
                                    "' was stopped without a start;"
                                    " such stops do nothing");
  return nullptr;
}

void stop(int64_t handle) {
  ThreadState *thread = hot.thread;
  if (thread)
    thread->counters.read(Operation::StopCollector);
  const std::scoped_lock lock(mutex);
  Collector *collector = find(handle);
  if (!collector)
    return;
  Visit &own = visitTo(*collector);
  Visit *visit = visitToStop(*collector, own);
  if (!visit || --visit->depth > 0)
    return;
  if (--collector->runningOn == 0)
    collector->nanoseconds += monotonicNanoseconds() - collector->runningSince;
  if (!visit->counts)
    return;
  --tallyReaders;
  if (thread && thread->counters.shared)
    stepShared(*collector, *thread->counters.shared, -1);
  if (visit == &own && thread && thread->teamwork.innermostLed == own.runningTeam)
    addCounts(*collector, own, *thread);
  else
    collector->countsAreLost = true;
}

/// A forked child keeps the handles, and none of the figures.
void restartInChild() {
  tallyReaders = 0;
  if (state)
    for (Collector &collector : state->collectors)
      collector.forgetFigures();
  mutex.unlock();
}

/// Leaves the program's state alone. A call from a signal handler that interrupted us does nothing.
template <typename Action> void fromProgram(Action action) {
  if (!mayMeasure())
    return;
  const InsideRuntime inside;
  const ProgramStateKeeper keeper;
  try {
    action();
  } catch (const std::bad_alloc &) {
    lostTallyEvents = UINT64_MAX;
  }
}

/// With a new collector, whose handle the program does not know yet.
void calibrateCollector(Calibration &calibration, int handle) {
  const auto start = [handle] { pragmeter_collector_start(handle, -1); };
  const auto stop = [handle] { pragmeter_collector_stop(handle); };
  calibration.measure(Operation::StartCollector, [] {}, start, stop);
  calibration.measure(Operation::StopCollector, start, stop, [] {});
  const std::scoped_lock lock(mutex);
  find(handle)->forgetFigures();
}

/// So that the collector's first use by this thread costs no more than any other.
void makeRoom(int handle, const ThreadState &thread) {
  const std::scoped_lock lock(mutex);
  Collector &collector = *find(handle);
  growTo(collector.counts, thread.counters.eventCount);
  columnsFor(visitTo(collector), thread);
}

int addCollector(const char *name, size_t length) {
  const std::scoped_lock lock(mutex);
  auto &collectors = theState().collectors;
  std::string label =
      name ? std::string(name, length) : "collector_" + std::to_string(collectors.size());
  collectors.emplace_back().name = std::move(label);
  return static_cast<int>(collectors.size() - 1);
}

} // namespace

std::vector<Collected> collected() {
  const std::scoped_lock lock(mutex);
  return {theState().collectors.begin(), theState().collectors.end()};
}

} // namespace pragmeter

using namespace pragmeter;

PRAGMETER_API void pragmeter_collectors_linked() {
  board().hasCollectors = true;
  pthread_atfork([] { mutex.lock(); }, [] { mutex.unlock(); }, restartInChild);
}

PRAGMETER_API int pragmeter_collector_new(const char *name, size_t length) {
  int handle = -1;
  fromProgram([&] {
    const OverheadGuard guard;
    startRuntime();
    const ThreadState *thread = countingThread();
    handle = addCollector(name, length);
    if (!thread || !thread->counters.isActive())
      return;
    static constinit bool isCalibrated = false;
    calibrateOnce(*thread, isCalibrated,
                  [&](Calibration &with) { calibrateCollector(with, handle); });
    bindCallsToRuntime();
    makeRoom(handle, *thread);
  });
  return handle;
}

PRAGMETER_API void pragmeter_collector_start(int64_t handle, int thread) {
  fromProgram([&] { start(handle, thread); });
}

PRAGMETER_API void pragmeter_collector_stop(int64_t handle) {
  fromProgram([&] { stop(handle); });
}

PRAGMETER_API double pragmeter_collector_seconds(int64_t handle) {
  // Volatile, so that the division's floating-point flags are put back too.
  volatile double seconds = 0;
  fromProgram([&] {
    const std::scoped_lock lock(mutex);
    if (const Collector *collector = find(handle))
      seconds = static_cast<double>(collector->nanoseconds) / 1e9;
  });
  return seconds;
}
