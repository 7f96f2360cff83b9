// Everything the runtime keeps for one thread.
#pragma once

#include "runtime/process/Incidents.h"
#include "runtime/system/Clock.h"
#include "runtime/system/ForModules.h"
#include "runtime/system/ProgramState.h"
#include "runtime/system/Signals.h"
#include "runtime/threads/CountedWork.h"
#include "runtime/threads/Detours.h"
#include "runtime/threads/DeviceHooks.h"
#include "runtime/threads/InlineCache.h"
#include "runtime/threads/Nvtx.h"
#include "runtime/threads/RingLink.h"
#include "runtime/threads/Sampler.h"
#include "runtime/threads/Stack.h"
#include "runtime/threads/Teams.h"
#include "runtime/threads/ThreadCounters.h"
#include "runtime/threads/Tracing.h"
#include "runtime/tree/CallTree.h"
#include "runtime/tree/Sites.h"

#include <optional>
#include <utility>

namespace pragmeter {

struct ThreadState;

/// All that the fast path reads. Every special mode hides the thread's table behind an empty one.
struct HotState {
  Node *current = &noNode;
  const InlineCache *inlineCache = &emptyCache;
  const std::atomic<uint64_t> *ringHead = &motionlessHead; ///< See RingLink.h.
  uint64_t markedHead = 0;
  Node *const *slots = &emptySlot;
  uint64_t mask = 0;
  ThreadState *thread = nullptr; ///< Null until the thread first needs one.
  bool insideRuntime = false;
  bool blocksSignals = false;
  /// While a fiber runs, 1 more than the depth of the regions that belong to its host. Else 0.
  uint16_t hostLevels = 0;

  static constexpr Node *emptySlot = &noNode;
};
extern constinit thread_local HotState hot __attribute__((tls_model("initial-exec")));

/// After the change that calls for it: until then, a signal handler may show the cache again.
[[gnu::always_inline]] inline void hideInlineCache() {
  inThisOrder();
  hot.inlineCache = &emptyCache;
}

/// False inside the runtime, and in a child that still has its parent's thread.
[[gnu::always_inline]] inline bool mayMeasure() {
  return !hot.insideRuntime && (ownsFigures() || !hot.thread);
}

/// Only if ownsFigures(): a child has no copy of the ring.
[[gnu::always_inline]] inline bool hasNewSamples() {
  return hot.ringHead->load(std::memory_order_relaxed) != hot.markedHead;
}

/// Makes `node` current. A handler that comes first may use the node, and one that comes after
/// must find our caller in it.
[[gnu::always_inline]] inline void makeCurrent(Node &node, Caller caller) {
  rememberCaller(node, caller);
  inThisOrder();
  hot.current = &node;
  inThisOrder();
  if (node.frame != caller.frame) [[unlikely]]
    rememberCaller(node, caller);
}

struct ThreadState {
  CallTree tree;

  Arena arena;
  uint32_t number = 0;
  uint64_t startedNanoseconds = 0;
  Relaxed<uint64_t> endedNanoseconds;  ///< 0 while it lives.
  std::atomic<bool> isPooled = false;  ///< It has ended, and is not kept apart.
  std::atomic<uint32_t> poolBatch = 0; ///< Not 0 once it is being added to the board's pool.
  bool fast = false;                   ///< Whether regions need nothing but the cycle counter.
  bool countsWork = false;
  bool marksRanges = false;
  TraceBuffer *trace = nullptr;
  Stack stack;
  Teamwork teamwork;
  Detours detours;
  struct LooseEnd *looseEnds = nullptr; ///< Of regions that are opened by name.
  uint32_t looseEndCount = 0;
  bool mirrorsProgram = false; ///< It is in a preloaded program's region, until a team takes it.
  Relaxed<uint64_t> ranNanoseconds;            ///< Of such a thread, once it has ended.
  const uintptr_t *transition = nullptr;       ///< The mark of the Transition that is under way.
  std::atomic<Node *> latestSampled = nullptr; ///< Of the nodes that leave calls untimed.
  bool triedWatching = false;
  Watch *watch = nullptr; ///< Only in a program that uses devices.
  RingLink ringLink;
  InlineCache *inlineCache = nullptr; ///< Null until inline code needs one.

  ThreadCounters counters;

  /// The thread itself, and each slot it has in a team. The last to let go retires the state.
  alignas(cacheLine) std::atomic<uint32_t> holders = 1;
  std::atomic<ThreadState *> previous = nullptr; ///< In the list that starts on the board.

  /// By site index: where one was last found open further out, so that recursion need not search.
  Node *reentered[128] = {};

  /// What follows every node in memory.
  size_t bytesAfterNode() const {
    return counters.eventCount * sizeof(NodeCounter) + (countsWork ? sizeof(NodeWork) : 0) +
           (counters.shared ? sizeof(void *) : 0);
  }
  /// Credits the shared counters to a node that is entered (1), left (-1) or looked at (0).
  void stepShared(Node &node, int change) noexcept;
  /// Makes `node`, a child of the current node, current.
  void enter(Node &node, Caller caller);
  /// Starts measuring the node just entered. Counters must have just been read.
  void open(OpenAs how, uint64_t now);
  /// Closes the current node, whose call may go on later. Counters must have just been read.
  void close(uint64_t now, bool isFinished = true);
  /// Closes the regions inside `outer`, whose stops will never come. Returns how many.
  uint64_t closeInside(const Node &outer);
  /// Null when memory has run out.
  Node *addChild(Node &parent, SiteRecord &site);
};

/// After a timed call of a node that IsFollowed.
inline void followCall(Node &node, uint64_t now) {
  if (TraceBuffer *trace = hot.thread->trace)
    trace->add(node.startedAt, now, node.siteIndex);
  else
    takeSample(node, now);
}

[[gnu::always_inline]] inline void ThreadState::enter(Node &node, Caller caller) {
  if (countsWork && !hot.insideRuntime)
    takeCountedWork(*this);
  if (!triedWatching && deviceSourceCount.load(std::memory_order_relaxed)) [[unlikely]]
    watchThread(*this, readClock());
  if (hasNewSamples()) [[unlikely]]
    markRing();
  makeCurrent(node, caller);
}

[[gnu::always_inline]] inline void ThreadState::open(OpenAs how, uint64_t now) {
  Node &node = *hot.current;
  node.openAs = how;
  if (how == OpenAs::Skipped) {
    node.salt |= slowBelowBit;
    return;
  }
  if (how == OpenAs::Untimed)
    return;
  if (how == OpenAs::Unread) [[unlikely]]
    return node.startCall(now);
  if (watch)
    watchOpening(*watch, node, now);
  if (marksRanges && how == OpenAs::Call)
    pushRange(node.site->descriptor.name);
#pragma GCC unroll 1
  for (size_t event = 0, events = counters.eventCount; event < events; ++event)
    node.counters()[event].atStart = counters.count(event);
  if (counters.shared) [[unlikely]]
    stepShared(node, 1);
  inThisOrder();
  node.startCall(now);
}

[[gnu::always_inline]] inline void ThreadState::close(uint64_t now, bool isFinished) {
  if (countsWork && !hot.insideRuntime)
    takeCountedWork(*this);
  Node &node = *hot.current;
  const OpenAs how = node.openAs;
  if (how == OpenAs::Skipped) {
    node.salt &= ~slowBelowBit;
  } else if (node.isTiming()) {
    const bool endsCall = isFinished && how != OpenAs::Mirror;
    if (endsCall)
      node.stopCall(now);
    else
      node.ticks += now;
    inThisOrder();
    if (how != OpenAs::Unread) [[likely]] {
      if (watch)
        watchClosing(*watch, node, now);
#pragma GCC unroll 1
      for (size_t event = 0, events = counters.eventCount; event < events; ++event)
        node.counters()[event].total += counters.count(event) - node.counters()[event].atStart;
      if (counters.shared) [[unlikely]]
        stepShared(node, -1);
      if (marksRanges && how == OpenAs::Call)
        popRange();
    }
    // Of a worker's copies of its master's regions, the timeline shows the innermost.
    if ((node.facts & IsFollowed) &&
        (trace ? how != OpenAs::Mirror || &node == teamwork.mirror : endsCall)) {
      followCall(node, now);
      if (!trace)
        counters.discount(Operation::Sample);
    }
  }
  if (hasNewSamples()) [[unlikely]]
    markRing();
  node.openAs = OpenAs::Call;
  node.openFolds = 0;
  inThisOrder();
  hot.current = node.parent;
}

/// While it lives, regions on this thread are not measured. They could come from the program's
/// allocator, or from a library that we call.
class InsideRuntime {
public:
  InsideRuntime() : wasInside(hot.insideRuntime) {
    hot.insideRuntime = true;
    hot.mask = 0;
    inThisOrder();
    hot.slots = &HotState::emptySlot;
    hideInlineCache();
    inThisOrder();
  }
  ~InsideRuntime() {
    if (wasInside)
      return;
    inThisOrder();
    if (hot.thread && hot.thread->fast) {
      hot.slots = hot.thread->tree.slots;
      inThisOrder();
      hot.mask = hot.thread->tree.mask;
    }
    hot.insideRuntime = false;
  }
  InsideRuntime(const InsideRuntime &) = delete;
  InsideRuntime &operator=(const InsideRuntime &) = delete;

private:
  bool wasInside;
};

/// Keeps signal handlers out of the runtime, so that none loses a call or jumps out of it.
class Uninterrupted {
public:
  Uninterrupted()
      : blocked(!hot.blocksSignals), wasBlocking(std::exchange(hot.blocksSignals, true)) {}
  ~Uninterrupted() { hot.blocksSignals = wasBlocking; }
  Uninterrupted(const Uninterrupted &) = delete;
  Uninterrupted &operator=(const Uninterrupted &) = delete;

private:
  SignalsBlocked blocked;
  bool wasBlocking;
};

/// Goes around the runtime's rare and heavy work, which then shows in no region's counters and
/// leaves the program's state as it was.
class OverheadGuard {
public:
  PRAGMETER_FOR_MODULES OverheadGuard();
  PRAGMETER_FOR_MODULES ~OverheadGuard();
  OverheadGuard(const OverheadGuard &) = delete;
  OverheadGuard &operator=(const OverheadGuard &) = delete;

private:
  Uninterrupted uninterrupted;
  InsideRuntime inside;
  ProgramStateKeeper keeper;
  ThreadState *paused;
};

/// Goes around a move from region to region. The tree can be entered again at any point, but
/// counters, counted work and the watch cannot, so a Transition inside another leaves them alone.
class Transition {
public:
  /// `isOutermost` if the caller knows that it has interrupted no other.
  [[gnu::always_inline]] explicit Transition(ThreadState &thread, bool isOutermost = false)
      : thread(thread) {
    if (thread.transition) [[unlikely]]
      meetOther(isOutermost);
    if (!thread.fast && !intrusion)
      thread.transition = &mark;
    inThisOrder();
  }
  [[gnu::always_inline]] ~Transition() {
    inThisOrder();
    if (!intrusion)
      thread.transition = nullptr;
  }
  Transition(const Transition &) = delete;
  Transition &operator=(const Transition &) = delete;

  bool interrupts() const { return intrusion.has_value(); }

private:
  struct Intrusion {
    explicit Intrusion(ThreadCounters &counters);
    ~Intrusion();

    Uninterrupted uninterrupted;
    InsideRuntime inside;
    ThreadCounters &counters;
    ThreadCounters::Held held;
  };
  void meetOther(bool isOutermost);

  ThreadState &thread;
  const uintptr_t mark = Stack::liveMark;
  std::optional<Intrusion> intrusion;
};

/// The calling thread's state, created if need be. Null if nothing is measured.
ThreadState *attachThread();

} // namespace pragmeter
