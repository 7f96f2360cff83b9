// The samples of one process: which threads have rings, and what they add up to.
#pragma once

#include "runtime/observe/SampledThread.h"
#include "runtime/snapshot/Subject.h"

#include <list>
#include <set>

namespace pragmeter {

/// Every call needs the lock on the process's trees.
class SampledProcess {
public:
  SampledProcess(const View &view, Board &board, Porter &porter);

  /// Opens rings for the new threads of the board, and for `others`, and drains all.
  void look(const std::vector<pid_t> &others, bool mayHaveGrown);
  /// The memory of a process that has died, or has not run, is not looked at.
  void drain(bool mayHaveGrown);
  std::vector<int> descriptors() const;
  /// After a drain(). Adds notes to the profile, which must have just been taken of `subject`.
  RawSamples conclude(Profile &profile, Subject &subject);

  /// Then only frequent looks tell which region does it.
  bool growsUnseen = false;
  bool wasIdle = false; ///< The last drain found nothing.

private:
  std::map<uint32_t, ThreadState *> followThreads();
  void adopt(pid_t id, ThreadState *state);
  void dealOutGrowth();
  void limitGlimpses();
  void retire(SampledThread &thread);
  void addUnwatched(RawSamples &raw, const Profile &profile, bool hasDied) const;
  void addNotes(Profile &profile) const;

  const View &view;
  Board &board;
  Porter &porter;
  const uint64_t period;
  CodeMap code;
  PathNumbers numbers;
  std::list<SampledThread> threads;
  std::set<pid_t> triedOthers;
  /// Threads with regions, by their numbers, that have had their turn or have waited for one look.
  std::set<uint32_t> tried, waiting;

  /// Of all threads; and the costs of those that are no longer in the list.
  Tallies totals;
  size_t addressCount = 0;
  uint64_t peakBytes, unexplainedBytes = 0, lastLookTicks = 0;
  uint64_t refused = 0, paused = 0, lostRecords = 0;
  int refusal = 0;
};

} // namespace pragmeter
