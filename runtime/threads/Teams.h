// Teams of threads, whichever OpenMP runtime reports them.
//
// A worker mirrors its master's open regions from the start of its share until it reaches the
// closing barrier, and reads its own counters at both points. It learns late, if ever, when that
// barrier ended, so the master adds that last wait for it.
#pragma once

#include "runtime/tree/Node.h"

namespace pragmeter {

struct WorkerSlot;
struct Team;
struct ThreadState;

/// A thread's part in teams: it serves in at most one, and leads any that are nested in that.
struct Teamwork {
  Team *outermostLed = nullptr;
  Team *innermostLed = nullptr;

  WorkerSlot *slot = nullptr;
  Node *mirror = nullptr; ///< This thread's node for the master's innermost region.
  const Node *mirrored = nullptr;
  uint32_t master = 0;
  uint32_t measuredDepth = 0; ///< Deeper regions of the master are warm-up.
  bool taskFinished = false;

  uint64_t waitingSince = 0; ///< 0 while busy.
};

// On the master. The team is null if no region is open, and then needs no end.
Team *beginTeam(uint32_t mostThreads);
void endTeam(Team *team);

// On a worker. `team` may be null.
void beginImplicitTask(Team *team, uint32_t threadNumber);
void finishImplicitTask();
/// For a task that runs inside the closing barrier. If true, finishImplicitTask() must follow.
bool resumeImplicitTask();

// On either, around any other barrier.
void beginWait();
/// False if the thread was not waiting.
bool endWait();

/// Lets go of the workers that sit in this ending thread's teams.
void disbandTeams(ThreadState &thread);

} // namespace pragmeter
