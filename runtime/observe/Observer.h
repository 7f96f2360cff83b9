// The keeper's thread that samples processes, and reads their totals.
#pragma once

#include "runtime/observe/SampledProcess.h"
#include "runtime/snapshot/UsageWatch.h"

namespace pragmeter {

constexpr uint64_t millisecond = 1'000'000, second = 1000 * millisecond, never = UINT64_MAX;

/// Keeps a living process from freeing trees, and the keeper's other thread from reading them.
class TreesLock {
public:
  TreesLock(Board &board, bool hasEnded);
  ~TreesLock();
  TreesLock(const TreesLock &) = delete;
  TreesLock &operator=(const TreesLock &) = delete;
  explicit operator bool() const { return isHeld; }

private:
  Board &board;
  bool isHeld = false;
};

/// One process. The observer's thread looks at it for as long as it exists.
class Observation {
public:
  /// `isAlive` is called by that thread. After an exec, the pid is no longer the process's.
  Observation(const View &view, Board &board, std::function<bool()> isAlive);
  ~Observation();
  Observation(const Observation &) = delete;
  Observation &operator=(const Observation &) = delete;

  /// Has a look taken soon if the process has new threads.
  void notice();

  /// Under a TreesLock, in which the profile was taken.
  std::optional<RawSamples> addTo(Profile &profile, Subject &subject);

private:
  friend class Observer;
  void look(uint64_t now);
  bool mayHaveRun();

  const View &view;
  Board &board;
  const std::function<bool()> isAlive;
  UsageWatch usage;
  std::optional<SampledProcess> samples;
  bool hasGivenUp = false, hasLooked = false, usageIsStale = true;
  std::atomic<uint32_t> threadsNoticed = 0;
  uint64_t nextLook = 0, cpuNanoseconds = 0;
};

} // namespace pragmeter
