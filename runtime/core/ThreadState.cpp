#include "runtime/core/ThreadState.h"

#include "runtime/core/Clock.h"
#include "runtime/core/Incidents.h"

#include <algorithm>

namespace pragmeter {

constinit thread_local HotState hot = {&noNode, &InsideRuntime::emptySlot, 0, nullptr, false};

void ThreadState::readAllCounters() {
  const ProgramStateKeeper keeper;
  const uint64_t counted = counters->read(counts);
  for (size_t event = 0; event < eventCount; ++event)
    counts[event] -= ownCounts[event];
  if (countedEvents & ~counted) [[unlikely]] {
    countedEvents = countedEvents & counted;
    record(Incident::CountersLost);
  }
}

void ThreadState::open(Node &node, OpenAs how, uint64_t now) {
  node.openAs = how;
  hot.current = &node;
  if (how == OpenAs::Skipped) {
    node.salt |= slowBit;
    return;
  }
  for (size_t event = 0; event < eventCount; ++event)
    node.counters()[event].atStart = counts[event];
  node.startCall(now);
}

void ThreadState::close(uint64_t now) {
  Node &node = *hot.current;
  if (node.openAs == OpenAs::Skipped) {
    node.salt &= ~slowBit;
  } else {
    for (size_t event = 0; event < eventCount; ++event)
      node.counters()[event].total += counts[event] - node.counters()[event].atStart;
    if (node.openAs == OpenAs::Call)
      node.stopCall(now);
    else
      node.ticks += now;
  }
  node.openAs = OpenAs::Call;
  hot.current = node.parent;
}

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
  return tree.add(parent, site, eventCount, arena);
}

Housekeeping::Housekeeping() : thread(hot.thread) {
  if (!thread || !thread->counters)
    return;
  thread->readCounters();
  std::copy_n(thread->counts, thread->eventCount, before);
}

Housekeeping::~Housekeeping() {
  if (!thread || thread != hot.thread || !thread->counters)
    return;
  thread->readCounters();
  for (size_t event = 0; event < thread->eventCount; ++event) {
    thread->ownCounts[event] += thread->counts[event] - before[event];
    thread->counts[event] = before[event];
  }
}

} // namespace pragmeter
