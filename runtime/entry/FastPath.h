// The steps of a plain start and stop, for the entry points to inline.
#pragma once

#include "runtime/system/Clock.h"
#include "runtime/threads/ThreadState.h"
#include "runtime/tree/Sites.h"

namespace pragmeter {

[[gnu::always_inline]] inline Caller callerOf(void *frame, void *callAddress) {
  if (!callAddress) // Spares rememberCaller() its test.
    __builtin_unreachable();
  return {reinterpret_cast<uintptr_t>(frame ? frame : &unknownFrame),
          reinterpret_cast<uintptr_t>(callAddress)};
}

/// A signal handler may replace the table with a larger one between the two loads.
[[gnu::always_inline]] inline Node *slotAt(uint64_t at) {
  at &= hot.mask;
  inThisOrder();
  return hot.slots[at];
}

/// Whether the current node may change with nothing else done.
[[gnu::always_inline]] inline bool isQuiet() { return ownsFigures() && !hasNewSamples(); }

[[gnu::always_inline]] inline bool isPlainStart(const Node &parent, Caller caller) {
  return __builtin_expect(plainlyEncloses(parent, caller.frame) && isQuiet(), true);
}

/// Looks in one slot only.
[[gnu::always_inline]] inline Node *findAtOnce(const pragmeter_site &site, Caller caller) {
  const Node &parent = *hot.current;
  const uint64_t key = parent.salt + indexOf(site);
  Node *node = slotAt(key);
  return __builtin_expect(node->key == key, true) && isPlainStart(parent, caller) ? node : nullptr;
}

[[gnu::always_inline]] inline Node *findFast(const pragmeter_site &site, Caller caller) {
  const Node &parent = *hot.current;
  const uint64_t key = parent.salt + indexOf(site);
  Node *node = slotAt(key);
  for (uint64_t at = key; __builtin_expect(node->key != key, false);) {
    if (node == &noNode || !hot.mask || !ownsFigures())
      return nullptr;
    node = slotAt(at += probeStep(key));
  }
  return isPlainStart(parent, caller) ? node : nullptr;
}

[[gnu::always_inline]] inline pragmeter_token startFast(Node &node, Caller caller) {
  makeCurrent(node, caller);
  node.calls += 1;
  if (node.passesOver())
    node.openAs = OpenAs::Untimed;
  else
    node.startCall(readCycleCounter());
  return &node;
}

[[gnu::noinline]] inline void followAndLeave(Node &node, uint64_t now) {
  if (hot.thread) // Not after a fork from a signal handler.
    followCall(node, now);
  inThisOrder();
  hot.current = node.parent;
}

[[gnu::always_inline]] inline void stopFast(Node &node) {
  if (node.openAs == OpenAs::Untimed) {
    node.openAs = OpenAs::Call;
  } else {
    const uint64_t now = readCycleCounter();
    node.stopCall(now);
    if (node.facts & IsFollowed) [[unlikely]]
      return followAndLeave(node, now);
  }
  inThisOrder();
  hot.current = node.parent;
}

} // namespace pragmeter
