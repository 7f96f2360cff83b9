// What the program has counted on one thread: the readings, less what the runtime itself caused.
//
// Rare and heavy work lies between a pause and a resumption, and so is left out whatever it costs.
// All else is an Operation, whose cost a Calibration has measured.
#pragma once

#include "runtime/memory/Arena.h"
#include "runtime/system/Loader.h"
#include "runtime/system/ProgramState.h"
#include "runtime/system/Relaxed.h"
#include "runtime/threads/SharedCounters.h"

#include <utility>

namespace pragmeter {

/// Where one operation holds another, its cost is only what it adds.
enum class Operation {
  None,
  // These take a reading.
  Pause,
  Start,
  Stop,
  Search, ///< A start that pauses while it looks for its node, as a first one does.
  BeginImplicitTask,
  FinishImplicitTask,
  StartCollector,
  StopCollector,
  // These take none.
  UnreadStart,
  UnreadStop,
  Recursion,
  RecursionLevel, ///< For each open region that a recursive call looks at, and one more.
  KnownRecursion,
  Sample,
  WorkClauses,
  AddWork,
  TeamIterations,
  LeadTeam,
  Wait,
  FortranStart,
  FortranStop,
  Count
};

/// What an operation adds to an event before and after its reading, beyond that reading's own cost.
struct Cost {
  int64_t before = 0, after = 0;
};

/// The same on every thread, and in a forked child.
struct CounterSetup {
  explicit CounterSetup(CounterPlan planned);

  const CounterPlan plan;
  std::vector<Cost> costs; ///< By operation, and then by event.
  /// Events that the same code always raises by the same amount.
  const uint64_t repeatable;
  /// Events that advance between any two readings, unless the thread has lost the PMU.
  uint64_t ticking = 0;
  const char *isSingleThreaded = findSingleThreadedFlag();
};

class ThreadCounters {
public:
  /// Takes over `own` and borrows `shared`; either may be null. False if memory has run out.
  bool start(CounterSetup &setup, const Counters *own, SharedCounters *shared, Arena &arena);
  /// Hands back the thread's own counters, which must be deleted on this thread.
  const Counters *stop();

  bool isActive() const { return own || shared; }
  bool hasAllItsOwn() const { return own && expected == setup->plan.perThread(); }
  /// Whether it counts events of its own, and is not paused.
  bool isRunning() const { return running; }
  /// As of the latest reading. Always 0 for an event that is shared.
  int64_t count(size_t event) const { return states[event].count; }

  void read(Operation operation) noexcept;
  /// Takes off the cost of an operation that takes no reading.
  void discount(Operation operation, int64_t times = 1) noexcept {
    if (running) [[unlikely]]
      addDebt(operation, times);
  }
  /// Takes a reading, and leaves out all that was counted since the last one.
  void skip(Operation operation) noexcept;
  /// False if it was not running, and then no resume() is owed.
  bool pause(Operation operation) noexcept;
  void resume(Operation operation) noexcept;

  /// For a signal handler that has interrupted any of these: until release(), they do nothing.
  struct Held {
    bool running, readsShared;
  };
  Held hold() { return {std::exchange(running, false), std::exchange(readsShared, false)}; }
  void release(Held held) {
    running = held.running;
    readsShared = held.readsShared;
  }
  /// After a handler has jumped out of them.
  void recover() { running = own; }

  struct State {
    int64_t reading = 0;
    int64_t count = 0;
    int64_t debt = 0; ///< Ours, of what has been counted since the reading.
  };
  State *states = nullptr; ///< One for each event.
  size_t eventCount = 0;
  Relaxed<uint64_t> counted; ///< One bit for each event that has not failed on this thread.
  SharedCounters *shared = nullptr;

private:
  friend class Calibration;

  const Cost *costsOf(Operation operation) const { return costs + size_t(operation) * eventCount; }
  /// The C library reads with fewer instructions in a process with one thread, or on a thread that
  /// cannot be cancelled. Each combination is a mode.
  static constexpr unsigned modeCount = 4;

  struct Reading {
    uint64_t events; ///< Those that could be read.
    unsigned mode;
  };
  Reading takeReading() noexcept;
  /// What a bare reading adds to each event in that mode, where that is always the same.
  const int64_t *costOfReading(unsigned mode) noexcept;
  void measureReading(unsigned mode) noexcept;
  void readOwn(Operation operation) noexcept;
  void readShared(Operation operation) noexcept;
  void addDebt(Operation operation, int64_t times) noexcept;
  void lose(uint64_t unread, uint64_t stalled) noexcept;

  bool running = false;
  bool readsShared = false;
  bool usesFloats = false;
  int *errnoOfThread = nullptr;
  const Counters *own = nullptr;
  CounterSetup *setup = nullptr;
  const Cost *costs = nullptr;
  int64_t *readings = nullptr;
  int64_t *readingCosts = nullptr; ///< By mode, and then by event.
  unsigned measuredModes = 0;
  uint64_t expected = 0; ///< The thread's own events, of those in `counted`.
};

// These are inlined for the reason given in Source.h.
[[gnu::always_inline]] inline ThreadCounters::Reading ThreadCounters::takeReading() noexcept {
  const int programsErrno = *errnoOfThread;
  const uint64_t saved = usesFloats ? saveProgramState() : 0;
  const CancellationGuard guard;
  const Reading reading{own->read(readings), 2U * guard.wasNeeded() + (setup->isSingleThreaded &&
                                                                       *setup->isSingleThreaded)};
  if (saved) [[unlikely]]
    restoreProgramState(saved);
  *errnoOfThread = programsErrno;
  return reading;
}

inline const int64_t *ThreadCounters::costOfReading(unsigned mode) noexcept {
  if (!(measuredModes >> mode & 1)) [[unlikely]]
    measureReading(mode);
  return readingCosts + mode * eventCount;
}

[[gnu::always_inline]] inline void ThreadCounters::readOwn(Operation operation) noexcept {
  const auto [read, mode] = takeReading();
  const uint64_t unread = expected & ~read;
  const Cost *cost = costsOf(operation);
  const int64_t *ofReading = costOfReading(mode);
  uint64_t still = 0;
#pragma GCC unroll 1
  for (size_t event = eventCount; event-- > 0;) {
    State &state = states[event];
    const int64_t advance = readings[event] - state.reading;
    still = still << 1 | (advance <= 0);
    // Costs are the least that were seen, but cycles vary, and a count must not go down.
    state = {readings[event],
             state.count + std::max<int64_t>(advance - state.debt - cost[event].before, 0),
             cost[event].after + ofReading[event]};
  }
  // A stop follows every start, so it is enough to look there.
  still &= operation == Operation::Start ? 0 : setup->ticking & expected;
  if (unread | still) [[unlikely]]
    lose(unread, still);
}

[[gnu::always_inline]] inline void ThreadCounters::read(Operation operation) noexcept {
  if (running)
    readOwn(operation);
  if (readsShared) [[unlikely]]
    readShared(operation);
}

} // namespace pragmeter
