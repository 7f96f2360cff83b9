// From a thread's tree of ticks to the rows of a profile.
#pragma once

#include "profile/Profile.h"

#include <unordered_map>

namespace pragmeter {

struct CounterPlan;
struct ThreadState;

/// The call paths of all threads.
class PathTable {
public:
  /// `order` says when the path was first entered on some thread.
  uint32_t intern(Path path, uint64_t order);
  /// Sets the profile's paths, in the order first entered, and renumbers its rows to match.
  void fill(Profile &profile) const;

private:
  std::unordered_map<uint64_t, uint32_t> indices;
  std::vector<Path> paths;
  std::vector<uint64_t> orders;
};

struct Moment {
  uint64_t ticks;
  double nanosecondsPerTick;
};

/// Safe while the thread runs. Open regions count up to `moment`.
Thread collectRows(const ThreadState &thread, PathTable &paths, Moment moment);

/// The sum of many finished threads.
class ThreadPool {
public:
  void add(const Thread &thread, const CounterPlan &plan);
  const Thread &total() const { return sum; }

private:
  Thread sum;
  std::unordered_map<uint32_t, size_t> rowOfPath;
};

} // namespace pragmeter
