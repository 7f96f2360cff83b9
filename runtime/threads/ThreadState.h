// Everything the runtime keeps for one thread.
#pragma once

#include "runtime/process/Incidents.h"
#include "runtime/system/Clock.h"
#include "runtime/system/ProgramState.h"
#include "runtime/threads/CountedWork.h"
#include "runtime/threads/DeviceHooks.h"
#include "runtime/threads/Nvtx.h"
#include "runtime/threads/Sampler.h"
#include "runtime/threads/Stack.h"
#include "runtime/threads/Teams.h"
#include "runtime/threads/ThreadCounters.h"
#include "runtime/threads/Tracing.h"
#include "runtime/tree/CallTree.h"
#include "runtime/tree/Sites.h"

namespace pragmeter {

struct ThreadState;

/// All that the fast path reads. Every special mode hides the thread's table behind an empty one.
struct HotState {
  Node *current;
  Node *const *slots;
  uint64_t mask;
  ThreadState *thread; ///< Null until the thread first needs one.
  bool insideRuntime;
};
extern constinit thread_local HotState hot __attribute__((tls_model("initial-exec")));

struct ThreadState {
  CallTree tree;

  Arena arena;
  uint32_t number = 0;
  uint64_t startedNanoseconds = 0;
  bool fast = false; ///< Whether regions need nothing but the cycle counter.
  bool countsWork = false;
  bool marksRanges = false;
  TraceBuffer *trace = nullptr;
  Stack stack;
  Teamwork teamwork;
  bool triedWatching = false;
  Watch *watch = nullptr; ///< Only in a program that uses devices.

  ThreadCounters counters;

  /// The thread itself, and each slot it has in a team. The last to let go retires the state.
  alignas(cacheLine) std::atomic<uint32_t> holders = 1;
  ThreadState *previous = nullptr, *next = nullptr;

  /// Where a site was last found open further out, so that recursion need not search each time.
  struct Recursion {
    const Node *from = nullptr;
    Node *open = nullptr;
  } recursions[64];

  /// What follows every node in memory.
  size_t bytesAfterNode() const {
    return counters.eventCount * sizeof(NodeCounter) + (countsWork ? sizeof(NodeWork) : 0) +
           (counters.shared ? sizeof(void *) : 0);
  }
  /// Credits the shared counters to a node that is entered (1), left (-1) or looked at (0).
  void stepShared(Node &node, int change) noexcept;
  /// Makes `node`, a child of the current node, current. Counters must have just been read.
  void open(Node &node, OpenAs how, uint64_t now);
  /// Closes the current node. Counters must have just been read.
  void close(uint64_t now);
  /// Closes the regions inside `outer`, whose stops will never come. Returns how many.
  uint64_t closeInside(const Node &outer);
  /// Null when memory has run out.
  Node *addChild(Node &parent, SiteRecord &site);
};

/// After a timed call of a node that has a pace.
inline void followCall(Node &node, uint64_t now) noexcept {
  if (TraceBuffer *trace = hot.thread->trace)
    trace->add(node.startedAt, now, node.siteIndex);
  else
    takeSample(node, now);
}

[[gnu::always_inline]] inline void ThreadState::open(Node &node, OpenAs how, uint64_t now) {
  if (countsWork)
    takeCountedWork(*this);
  if (!triedWatching && deviceSourceCount.load(std::memory_order_relaxed)) [[unlikely]]
    watchThread(*this, how == OpenAs::Untimed ? readClock() : now);
  if (watch && how != OpenAs::Skipped && how != OpenAs::Untimed)
    watchOpening(*watch, node, now);
  node.openAs = how;
  hot.current = &node;
  if (how == OpenAs::Skipped) {
    node.salt |= slowBelowBit;
    return;
  }
  if (how == OpenAs::Untimed)
    return;
  if (marksRanges && how == OpenAs::Call)
    pushRange(node.site->descriptor.name);
#pragma GCC unroll 1
  for (size_t event = 0, events = counters.eventCount; event < events; ++event)
    node.counters()[event].atStart = counters.count(event);
  if (counters.shared) [[unlikely]]
    stepShared(node, 1);
  node.startCall(now);
}

[[gnu::always_inline]] inline void ThreadState::close(uint64_t now) {
  if (countsWork)
    takeCountedWork(*this);
  Node &node = *hot.current;
  if (node.openAs == OpenAs::Skipped) {
    node.salt &= ~slowBelowBit;
  } else if (node.openAs != OpenAs::Untimed) {
    if (watch)
      watchClosing(*watch, node, now);
#pragma GCC unroll 1
    for (size_t event = 0, events = counters.eventCount; event < events; ++event)
      node.counters()[event].total += counters.count(event) - node.counters()[event].atStart;
    if (counters.shared) [[unlikely]]
      stepShared(node, -1);
    if (node.openAs == OpenAs::Call)
      node.stopCall(now);
    else
      node.ticks += now;
    // Of a worker's copies of its master's regions, the timeline shows the innermost.
    if (node.pace && (node.openAs == OpenAs::Call || (trace && &node == teamwork.mirror))) {
      followCall(node, now);
      if (!trace)
        counters.discount(Operation::Sample);
    }
    if (marksRanges && node.openAs == OpenAs::Call)
      popRange();
  }
  node.openAs = OpenAs::Call;
  node.openFolds = 0;
  hot.current = node.parent;
}

/// While it lives, regions on this thread are not measured. They could come from a signal
/// handler, or from the program's allocator.
class InsideRuntime {
public:
  InsideRuntime() : wasInside(hot.insideRuntime) {
    hot.insideRuntime = true;
    hot.mask = 0;

    std::atomic_signal_fence(std::memory_order_seq_cst);
    hot.slots = &emptySlot;
    std::atomic_signal_fence(std::memory_order_seq_cst);
  }
  ~InsideRuntime() {
    if (wasInside)
      return;
    std::atomic_signal_fence(std::memory_order_seq_cst);
    if (hot.thread && hot.thread->fast) {
      hot.slots = hot.thread->tree.slots;
      std::atomic_signal_fence(std::memory_order_seq_cst);
      hot.mask = hot.thread->tree.mask;
    }
    hot.insideRuntime = false;
  }
  InsideRuntime(const InsideRuntime &) = delete;
  InsideRuntime &operator=(const InsideRuntime &) = delete;

  static constexpr Node *emptySlot = &noNode;

private:
  bool wasInside;
};

/// Goes around the runtime's rare and heavy work, which then shows in no region's counters and
/// leaves the program's state as it was.
class OverheadGuard {
public:
  OverheadGuard();
  ~OverheadGuard();
  OverheadGuard(const OverheadGuard &) = delete;
  OverheadGuard &operator=(const OverheadGuard &) = delete;

private:
  InsideRuntime inside;
  ProgramStateKeeper keeper;
  ThreadState *paused;
};

/// The calling thread's state, created if need be. Null if nothing is measured.
ThreadState *attachThread();

} // namespace pragmeter
