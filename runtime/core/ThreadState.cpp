#include "runtime/core/ThreadState.h"

#include "runtime/core/Clock.h"

namespace pragmeter {

constinit thread_local HotState hot = {&noNode, &InsideRuntime::emptySlot, 0, nullptr, false};

uint64_t ThreadState::closeInside(const Node &outer) {
  if (hot.current == &outer)
    return 0;
  const uint64_t now = readClock();
  readCounters();
  uint64_t closed = 0;
  while (hot.current != &outer && hot.current->parent) {
    Node &node = *hot.current;
    if (node.openAs == OpenAs::Call)
      node.learn(LostItsStop);
    closed += node.openAs != OpenAs::Mirror;
    close(now);
  }
  return closed;
}

Node *ThreadState::addChild(Node &parent, SiteRecord &site) {
  return tree.add(parent, site,
                  eventCount * sizeof(NodeCounter) + (countsWork ? sizeof(NodeWork) : 0), arena);
}

Housekeeping::Housekeeping() : thread(hot.thread) {
  if (!thread || !thread->counters)
    return;
  thread->readCounters();
  for (size_t event = 0; event < thread->eventCount; ++event)
    before[event] = thread->count(event);
}

Housekeeping::~Housekeeping() {
  if (!thread || thread != hot.thread || !thread->counters)
    return;
  thread->readCounters();
  for (size_t event = 0; event < thread->eventCount; ++event)
    thread->ownCounts[event] = thread->readings[event] - before[event];
}

} // namespace pragmeter
