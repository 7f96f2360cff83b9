#include "runtime/core/ThreadState.h"

#include "runtime/core/Clock.h"
#include "runtime/core/LifeCycle.h"
#include "runtime/core/Sites.h"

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
    if (node.isCall())
      node.learn(LostItsStop);
    closed += node.openAs != OpenAs::Mirror;
    close(now);
  }
  return closed;
}

Node *ThreadState::addChild(Node &parent, SiteRecord &site) {
  const bool samples = (site.descriptor.flags & (PRAGMETER_SITE_AUTOMATIC | PRAGMETER_SITE_MPI)) ==
                           PRAGMETER_SITE_AUTOMATIC &&
                       settings().samples && !trace && !marksRanges;
  Node *node = tree.add(parent, site, bytesAfterNode() + (samples ? sizeof(Sampler) : 0), arena);
  if (node && samples)
    beginSampling(*this, *node);
  if (node && trace)
    node->pace = 1;
  return node;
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
