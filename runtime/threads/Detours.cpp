#include "runtime/threads/Detours.h"

#include "runtime/threads/ThreadState.h"

namespace pragmeter {

/// A task that the thread is running, or one of the calls that it has left for that.
struct TaskVisit {
  TaskVisit *outer;
  bool isTask;
  SuspendedCall call;
  const void *task, *from;
  const Node *origin;
  Node *base; ///< The innermost region that the thread did not leave.
};

namespace {

/// Addresses have at most so many bits. The depth down to which regions are measured follows.
constexpr unsigned addressBits = 52;

SuspendedCall suspend(ThreadState &thread, uint64_t now) {
  const Node &node = *hot.current;
  const SuspendedCall call{node.site,        node.frame,           node.returnAddress,
                           node.callAddress, now - node.startedAt, node.openFolds,
                           node.openAs};
  thread.close(now, /*isFinished=*/false);
  return call;
}

Node *childFor(ThreadState &thread, Node &parent, SiteRecord &site) {
  Node *node = thread.tree.find(parent, site.descriptor.index);
  if (node || !thread.tree.hasRoomBelow(parent))
    return node;
  const OverheadGuard guard;
  // A fiber may have been suspended before a fork.
  return !site.shared || registerSite(site.descriptor) ? thread.addChild(parent, site) : nullptr;
}

void resume(ThreadState &thread, const SuspendedCall &call, uint64_t now) {
  Node *node = childFor(thread, *hot.current, *call.site);
  if (!node)
    return;
  thread.enter(*node, noCaller);
  node->returnAddress = call.returnAddress;
  node->callAddress = call.callAddress;
  node->openFolds = call.openFolds;
  inThisOrder();
  node->frame = call.frame;
  thread.open(call.how, now);
  // The timeline shows each part where it ran.
  if (thread.trace)
    node->learn(RanInParts);
  else
    node->startedAt -= call.ticks;
}

TaskVisit *push(ThreadState &thread) {
  Detours &detours = thread.detours;
  TaskVisit *visit = detours.spare;
  if (visit) {
    detours.spare = visit->outer;
  } else {
    const OverheadGuard guard;
    if (!(visit = thread.arena.create<TaskVisit>()))
      return nullptr;
  }
  visit->outer = std::exchange(detours.innermost, visit);
  visit->isTask = false;
  return visit;
}

const TaskVisit &pop(Detours &detours) {
  TaskVisit &visit = *detours.innermost;
  detours.innermost = std::exchange(visit.outer, detours.spare);
  return *(detours.spare = &visit);
}

Node &mirrorOfOrigin(ThreadState &thread, const Node *origin) {
  Detours &detours = thread.detours;
  if (!origin || origin == hot.current)
    return origin ? *hot.current : thread.tree.root;
  if (detours.origin != origin || detours.originOrder != origin->order) {
    detours.mirror = &mirrorOf(thread, *origin);
    detours.origin = origin;
    detours.originOrder = origin->order;
  }
  return *detours.mirror;
}

/// The innermost open region that is on the way to `target` too, and is as measured as it is there.
Node &sharedPart(Node &target, uint32_t measuredDepth) {
  Node *open = hot.current;
  for (const Node *wanted = &target; open->parent;) {
    if (open == wanted && (open->openAs == OpenAs::Skipped) == (open->depth > measuredDepth))
      break;
    if (wanted->depth > open->depth)
      wanted = wanted->parent;
    else
      open = open->parent;
  }
  return *open;
}

} // namespace

Node &mirrorOf(ThreadState &thread, const Node &region) {
  if (!region.parent)
    return thread.tree.root;
  Node &parent = mirrorOf(thread, *region.parent);
  Node *node = parent.depth + 1 == region.depth ? childFor(thread, parent, *region.site) : nullptr;
  return node ? *node : parent;
}

void openMirrors(ThreadState &thread, Node &node, uint32_t measuredDepth, uint64_t now) {
  if (&node == hot.current || !node.parent)
    return;
  openMirrors(thread, *node.parent, measuredDepth, now);
  thread.enter(node, noCaller);
  thread.open(node.depth <= measuredDepth ? OpenAs::Mirror : OpenAs::Skipped, now);
}

TaskOrigin originOfNewTask() {
  if (!hot.current->parent || !mayMeasure())
    return 0;
  return reinterpret_cast<uintptr_t>(hot.current) | uint64_t{measuredAround(hot.current)->depth}
                                                        << addressBits;
}

bool beginTask(TaskOrigin packed, const void *task, const void *from) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto *origin = reinterpret_cast<const Node *>(packed & ((uint64_t{1} << addressBits) - 1));
  if (!mayMeasure() || (origin && !isOwnShared(origin)) || !(origin ? attachThread() : hot.thread))
    return false;
  ThreadState &thread = *hot.thread;
  const Transition transition(thread, /*isOutermost=*/true);
  const auto measuredDepth = uint32_t(packed >> addressBits);
  Node &target = mirrorOfOrigin(thread, origin);
  Node &base = sharedPart(target, measuredDepth);
  const bool moves = &base != hot.current || &base != &target;

  // All the memory comes first, so that a lack of it changes nothing.
  TaskVisit *const outer = thread.detours.innermost;
  for (uint32_t left = hot.current->depth - base.depth + 1; left > 0; --left)
    if (!push(thread)) {
      while (thread.detours.innermost != outer)
        pop(thread.detours);
      return false;
    }
  TaskVisit &visit = *thread.detours.innermost;
  visit = {visit.outer, true, {}, task, from, origin, &base};
  if (!moves)
    return true;
  const uint64_t now = readClock();
  thread.counters.read(Operation::Stop);
  // They are resumed from the outermost, which must come off the stack first.
  while (hot.current != &base) {
    TaskVisit *place = visit.outer;
    for (uint32_t depth = base.depth + 1; depth < hot.current->depth; ++depth)
      place = place->outer;
    place->call = suspend(thread, now);
  }
  openMirrors(thread, target, measuredDepth, now);
  return true;
}

void endTask() {
  if (!mayMeasure() || !hot.thread || !hot.thread->detours.innermost)
    return;
  ThreadState &thread = *hot.thread;
  const Transition transition(thread, /*isOutermost=*/true);
  const TaskVisit &visit = pop(thread.detours);
  const auto hasLeftCall = [&] {
    return thread.detours.innermost && !thread.detours.innermost->isTask;
  };
  if (hot.current == visit.base && !hasLeftCall())
    return;
  const uint64_t now = readClock();
  thread.counters.read(Operation::Stop);
  while (hot.current->depth > visit.base->depth)
    thread.close(now);
  for (const Node *node = visit.origin; node && node->depth > visit.base->depth;
       node = node->parent)
    if (!node->isTiming() && node->openAs == OpenAs::Call)
      node->site->doubt(OutlivedByTasks);
  while (hasLeftCall())
    resume(thread, pop(thread.detours).call, now);
}

bool isLeaving(const void *task, const void *to) {
  const TaskVisit *visit = hot.thread && ownsFigures() ? hot.thread->detours.innermost : nullptr;
  return visit && visit->task == task && visit->from == to;
}

void suspendFiber(SuspendedCall *calls, size_t count) {
  ThreadState &thread = *hot.thread;
  const Transition transition(thread);
  const uint64_t now = readClock();
  thread.counters.read(Operation::Stop);
  while (count-- > 0)
    calls[count] = suspend(thread, now);
}

void resumeFiber(const SuspendedCall *calls, size_t count) {
  if (!mayMeasure() || !attachThread())
    return;
  ThreadState &thread = *hot.thread;
  const Transition transition(thread);
  thread.counters.read(Operation::Start);
  const uint64_t now = readClock();
  for (const SuspendedCall &call : std::span(calls, count))
    resume(thread, call, now);
}

} // namespace pragmeter
