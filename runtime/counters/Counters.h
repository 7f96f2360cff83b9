// Which events can be counted here, and counting them. This knows nothing of regions.
#pragma once

#include "profile/Events.h"
#include "runtime/counters/Source.h"

#include <bit>
#include <memory>
#include <span>
#include <vector>

namespace pragmeter {

constexpr size_t mostEvents = 64;

/// A source is one of these, or else the index of a PAPI component.
constexpr int noSource = -3, perfSource = -2, systemSource = -1;

struct PlannedEvent : Event {
  explicit PlannedEvent(std::string_view name, int source = noSource, std::string remark = {})
      : Event(name), counter(name), source(source), remark(std::move(remark)) {}

  std::string counter; ///< What the source calls it.
  int source;
  /// The cause and the remedy, if it cannot be counted. Otherwise a caveat, or empty.
  std::string remark;
  bool usesPmu = false;
  bool usesFloats = false;     ///< Reading it may compute in floating point.
  bool restartsAtZero = false; ///< Until it first moves, it reads as the device's own total.
  bool stayedZero = false;     ///< In its trial.
};

struct CounterPlan {
  std::vector<PlannedEvent> events;
  std::vector<std::string> notes; ///< Each remark once, with the events that it is about.
  double readNanoseconds = 0;     ///< What reading all the events once takes.

  /// One bit for each event that has a source and passes the test.
  template <typename Test> uint64_t select(Test test) const {
    uint64_t bits = 0;
    for (size_t index = 0; index < events.size(); ++index)
      bits |= uint64_t{events[index].source != noSource && test(events[index])} << index;
    return bits;
  }
  uint64_t countable() const;
  /// Those that each thread counts for itself. The rest run once in a process.
  uint64_t perThread() const;
};

struct EventGroup {
  std::string_view name;
  /// For each figure, the events that can give it, separated by '|' and the best first.
  std::span<const std::string_view> figures;
};
std::span<const EventGroup> eventGroups();

/// Splits at ',' and '|', and drops the blanks around each name.
std::vector<std::string> splitEvents(std::string_view list);

/// Loads PAPI ahead of need. Optional.
void prepareCounters();
/// Expands groups, and tries each event on the calling thread, which must be counting nothing.
CounterPlan planCounters(const std::vector<std::string> &requested);

/// Null if the source cannot be used on this thread.
std::unique_ptr<Source> openSource(int source);

/// Some of a plan's events, started on the calling thread. Create and destroy one at a time.
class Counters {
public:
  Counters(const CounterPlan &plan, uint64_t selected);
  /// Stores running totals, by index in the plan. Returns one bit for each that it could read.
  uint64_t read(int64_t *values) const;
  /// The source's own code for the last event that did not start, or 0.
  int error() const { return lastError; }

private:
  struct Set {
    std::unique_ptr<Source> source;
    uint64_t events = 0;
    bool isContiguous = false; ///< So the source can write its values in place.
  };
  std::vector<Set> sets;
  int lastError = 0;
};

[[gnu::always_inline]] inline uint64_t Counters::read(int64_t *values) const {
  uint64_t done = 0;
  long long packed[mostEvents];
  for (const Set &set : sets) {
    int64_t *first = values + std::countr_zero(set.events);
    if (!set.source->read(set.isContiguous ? reinterpret_cast<long long *>(first) : packed))
      continue;
    const long long *next = packed;
    for (uint64_t left = set.isContiguous ? 0 : set.events; left; left &= left - 1)
      values[std::countr_zero(left)] = *next++;
    done |= set.events;
  }
  return done;
}

} // namespace pragmeter
