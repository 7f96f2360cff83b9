// Events of the whole process or node. They are started once, and any thread reads them.
#pragma once

#include "runtime/counters/Counters.h"
#include "runtime/process/Board.h"
#include "runtime/system/Mutex.h"
#include "runtime/system/Signals.h"

#include <map>

namespace pragmeter {

/// Guards the readings, and every SharedSpan.
extern Mutex sharedCountersMutex;

/// A call path or a collector, as all threads together are in it. A counter's increase is credited
/// once, to the next thread that enters or leaves, if any thread was inside meanwhile.
struct SharedSpan {
  int64_t visitors = 0;
  std::vector<int64_t> credited;        ///< The readings at the latest such step.
  std::map<uint32_t, SharedSpan> inner; ///< By site index.
};

class SharedCounters {
public:
  /// The total of a gauge that has not been read, or of any event once a reading has failed.
  static constexpr int64_t noReading = INT64_MIN;

  SharedCounters(const CounterPlan &plan, CounterFaults &faults);
  /// Until then, all events read 0.
  void start();
  void refresh() noexcept;

  /// The span of a call path. A null `parent` is the root. Null if memory has run out.
  SharedSpan *spanBelow(SharedSpan *parent, uint32_t siteIndex) noexcept;
  /// May throw bad_alloc.
  void prepare(SharedSpan &span) const { span.credited.resize(latest.size()); }

  /// A thread enters (1), leaves (-1) or looks at (0) a span. `totalOf` an event gets its credit.
  template <typename TotalOf> void step(SharedSpan &span, int change, TotalOf totalOf) {
    const SignalsBlocked blocked;
    const std::scoped_lock lock(sharedCountersMutex);
    for (uint64_t left = events; left; left &= left - 1) {
      const int event = std::countr_zero(left);
      auto &total = totalOf(event);
      if (faults.unreadable >> event & 1)
        total = noReading;
      else if (gauges >> event & 1)
        total = std::max<int64_t>(total, latest[event]);
      else if (span.visitors)
        total += latest[event] - span.credited[event];
      span.credited[event] = latest[event];
    }
    span.visitors += change;
  }

  const uint64_t events, gauges;

private:
  void accept(int event, int64_t value);

  const CounterPlan &plan;
  CounterFaults &faults;
  std::unique_ptr<Counters> counters;
  std::vector<int64_t> first, latest; ///< A counter's latest is its increase since the first.
  uint64_t moved = 0;                 ///< Events that have left their first reading.
  SharedSpan root;
};

} // namespace pragmeter
