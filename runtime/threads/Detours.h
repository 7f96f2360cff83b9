// A thread leaves its call path for a while: to run a task that another region created, or a fiber.
// The regions that it leaves do not count that time.
#pragma once

#include "runtime/tree/Node.h"

namespace pragmeter {

struct ThreadState;

/// One call of a region that has been left, and will go on.
struct SuspendedCall {
  SiteRecord *site;
  uintptr_t frame, returnAddress, callAddress;
  uint64_t ticks; ///< So far.
  uint32_t openFolds;
  OpenAs how;
};

struct TaskVisit;

struct Detours {
  TaskVisit *innermost = nullptr, *spare = nullptr;
  // The latest origin, and this thread's node for it.
  const Node *origin = nullptr;
  uint32_t originOrder = 0;
  Node *mirror = nullptr;
};

/// This thread's node for the call path of any thread's. Beyond a limit, the deepest there is.
Node &mirrorOf(ThreadState &thread, const Node &region);
/// Opens the nodes from below the current one down to `node`. Any deeper than `measuredDepth` are
/// warm-up.
void openMirrors(ThreadState &thread, Node &node, uint32_t measuredDepth, uint64_t now);

/// Where a task was created. Its lowest six bits are 0.
using TaskOrigin = uint64_t;
TaskOrigin originOfNewTask();
/// Until endTask(), the thread is in the regions that created the task. `task` and `from` only
/// serve isLeaving(). False if nothing is measured, and then no end is owed.
bool beginTask(TaskOrigin origin, const void *task = nullptr, const void *from = nullptr);
void endTask();
/// Whether that is the way back from the innermost task.
bool isLeaving(const void *task, const void *to);

/// Leaves the innermost `count` regions, which a fiber has entered.
void suspendFiber(SuspendedCall *calls, size_t count);
/// Goes on with them below the current region, which may be another, or on another thread.
void resumeFiber(const SuspendedCall *calls, size_t count);

} // namespace pragmeter
