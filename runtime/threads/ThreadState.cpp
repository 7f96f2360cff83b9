#include "runtime/threads/ThreadState.h"

#include "runtime/process/MpiFigures.h"
#include "runtime/process/Process.h"
#include "runtime/system/Clock.h"
#include "runtime/threads/Threads.h"
#include "runtime/tree/Sites.h"

namespace pragmeter {

constinit thread_local HotState hot;
/// Its name in <pragmeter/inline.h>. A second runtime in the process must not take it for its own.
extern "C" [[gnu::visibility("default"),
             gnu::alias("_ZN9pragmeter3hotE")]] constinit thread_local HotState pragmeter_thread;

namespace {

SharedSpan *&spanOf(const ThreadState &thread, Node &node) {
  return reinterpret_cast<SharedSpan **>(reinterpret_cast<char *>(&node + 1) +
                                         thread.bytesAfterNode())[-1];
}

/// The node stays without a span if memory has run out.
void joinSpan(ThreadState &thread, Node &node) {
  SharedCounters &shared = *thread.counters.shared;
  for (uint64_t left = shared.gauges; left; left &= left - 1)
    node.counters()[std::countr_zero(left)].total = SharedCounters::noReading;
  SharedSpan *parent = node.depth > 1 ? spanOf(thread, *node.parent) : nullptr;
  if ((!parent && node.depth > 1) ||
      (spanOf(thread, node) = shared.spanBelow(parent, node.siteIndex)))
    return;
  thread.counters.counted = thread.counters.counted & ~shared.events;
  record(Incident::CountersLost);
}

} // namespace

void ThreadState::stepShared(Node &node, int change) noexcept {
  if (SharedSpan *span = spanOf(*this, node))
    counters.shared->step(*span, change,
                          [&](int event) -> auto & { return node.counters()[event].total; });
  for (uint64_t left = node.depth > 1 ? counters.shared->gauges : 0; left; left &= left - 1) {
    const int event = std::countr_zero(left);
    Relaxed<int64_t> &outer = node.parent->counters()[event].total;
    outer = std::max<int64_t>(outer, node.counters()[event].total);
  }
}

uint64_t ThreadState::closeInside(const Node &outer) {
  if (hot.current == &outer)
    return 0;
  const Uninterrupted uninterrupted; // A handler might find the same regions abandoned.
  const uint64_t now = readClock();
  counters.read(Operation::Stop);
  uint64_t closed = 0;
  while (hot.current->depth > outer.depth) {
    Node &node = *hot.current;
    if (node.isCall())
      node.learn(LostItsStop);
    if (node.site->opener && node.isCall())
      record(Incident::LeftOpen);
    else
      closed += node.openAs != OpenAs::Mirror;
    close(now);
  }
  return closed;
}

Node *ThreadState::addChild(Node &parent, SiteRecord &site) {
  if (Node *byHandler = tree.find(parent, site.descriptor.index))
    return byHandler;
  const bool samples = (site.descriptor.flags & (PRAGMETER_SITE_AUTOMATIC | PRAGMETER_SITE_MPI)) ==
                           PRAGMETER_SITE_AUTOMATIC &&
                       settings().samples && !trace && !marksRanges;
  const size_t ownBytes = samples                                      ? sizeof(Sampler)
                          : site.descriptor.flags & PRAGMETER_SITE_MPI ? sizeof(mpi::NodeLink)
                                                                       : 0;
  Node *node = tree.add(parent, site, bytesAfterNode() + ownBytes, arena);
  if (node && counters.shared)
    joinSpan(*this, *node);
  if (node && samples)
    beginSampling(*this, *node);
  if (node && trace)
    node->learn(IsFollowed);
  return node;
}

ThreadState *attachThread() {
  if (hot.thread)
    return hot.thread;
  // Starting counters allocates.
  if (isMeasuring() && !settings().events.empty() && !hot.blocksSignals && isInSignalHandler()) {
    record(Incident::FirstInHandler);
    return nullptr;
  }
  const OverheadGuard guard;
  if (!hot.thread) // A signal handler may have come first.
    createThreadState();
  return hot.thread;
}

OverheadGuard::OverheadGuard()
    : paused(hot.thread && hot.thread->counters.pause(Operation::Pause) ? hot.thread : nullptr) {}

OverheadGuard::~OverheadGuard() {
  if (paused && paused == hot.thread)
    paused->counters.resume(Operation::Pause);
}

Transition::Intrusion::Intrusion(ThreadCounters &counters)
    : counters(counters), held(counters.hold()) {}
Transition::Intrusion::~Intrusion() { counters.release(held); }

void Transition::meetOther(bool isOutermost) {
  if (!isOutermost && thread.stack.isAbove(thread.transition, &mark)) {
    intrusion.emplace(thread.counters);
    return;
  }
  // A handler has jumped out of it.
  thread.transition = nullptr;
  thread.counters.recover();
}

} // namespace pragmeter
