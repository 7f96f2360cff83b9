// Which events can be counted here, and counting them on a thread. This knows nothing of regions.
#pragma once

#include "runtime/counters/Source.h"

#include <bit>
#include <memory>
#include <span>
#include <vector>

namespace pragmeter {

constexpr size_t mostEvents = 64;

/// A source is one of these, or else the index of a PAPI component.
constexpr int noSource = -2, systemSource = -1;

struct PlannedEvent {
  std::string name;
  int source = noSource;
  /// The cause and the remedy, if it cannot be counted. Otherwise a caveat, or empty.
  std::string remark;
};

struct CounterPlan {
  std::vector<PlannedEvent> events;
  std::vector<std::string> notes; ///< Each remark once, with the events that it is about.
  double readNanoseconds = 0;     ///< What reading all the events once takes.

  /// One bit for each event that has a source.
  uint64_t countable() const;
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

/// A plan's events, running on the calling thread. Create and destroy one at a time.
class Counters {
public:
  explicit Counters(const CounterPlan &plan);
  /// Stores running totals, by index in the plan. Returns one bit for each that it could read.
  uint64_t read(int64_t *values);

private:
  struct Set {
    std::unique_ptr<Source> source;
    uint64_t events = 0;
  };
  std::vector<Set> sets;
};

[[gnu::always_inline]] inline uint64_t Counters::read(int64_t *values) {
  uint64_t done = 0;
  long long packed[mostEvents];
  for (const Set &set : sets) {
    if (!set.source->read(packed))
      continue;
    const long long *next = packed;
    for (uint64_t left = set.events; left; left &= left - 1)
      values[std::countr_zero(left)] = *next++;
    done |= set.events;
  }
  return done;
}

} // namespace pragmeter
