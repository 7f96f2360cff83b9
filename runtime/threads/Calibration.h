// Measures what the runtime's operations add to each event, by running them on a scratch tree.
#pragma once

#include "runtime/system/Signals.h"
#include "runtime/threads/ThreadState.h"

#include <functional>

namespace pragmeter {

/// While it lives, the calling thread's regions are the scratch tree's, and it takes no signal.
class Calibration {
public:
  /// `real` must have events of its own.
  explicit Calibration(const ThreadState &real);
  ~Calibration();
  Calibration(const Calibration &) = delete;
  Calibration &operator=(const Calibration &) = delete;

  /// A site that only the scratch tree knows, with a node below the current one. Throws bad_alloc.
  pragmeter_site &addSite(uint32_t flags = 0);

  /// Charges `operation` with what `run` counts beyond the costs that are known already.
  template <typename Prepare, typename Run, typename Finish>
  void measure(Operation operation, Prepare prepare, Run run, Finish finish, int64_t times = 1) {
    // Hidden from the optimiser, so that the same instructions go around every operation.
    void (*volatile call)(void *) = [](void *callable) { (*static_cast<Run *>(callable))(); };
    for (int trial = 0; trial < trials; ++trial) {
      if (trial <= 1) // The first takes the ways of a first use, and is forgotten.
        std::fill_n(least, mostEvents, Cost{INT64_MAX, INT64_MAX});
      prepare();
      sample(call, &run);
      finish();
    }
    store(operation, times);
  }
  template <typename Run> void measure(Operation operation, Run run, int64_t times = 1) {
    measure(operation, [] {}, run, [] {}, times);
  }

  ThreadState &thread() { return *scratch; }

private:
  static constexpr int trials = 8;

  void sample(void (*run)(void *), void *callable);
  void store(Operation operation, int64_t times);

  const SignalsBlocked blocked;
  const HotState saved = hot;
  int savedCancelType = 0, savedCancelState = 0;
  CounterSetup &setup;
  CounterFaults faults;
  SharedCounters shared;
  ThreadState *scratch;
  uint32_t sites = 0;
  Cost least[mostEvents];
  int64_t harness[mostEvents] = {}; ///< What sample() counts of itself.
};

/// Runs `calibrate`, unless `done`, on a thread that has events of its own. Call it inside a
/// OverheadGuard scope.
void calibrateOnce(const ThreadState &thread, bool &done,
                   const std::function<void(Calibration &)> &calibrate);

} // namespace pragmeter
