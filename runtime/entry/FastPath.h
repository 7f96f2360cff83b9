// The steps of a plain start and stop, for the entry points to inline.
#pragma once

#include "runtime/system/Clock.h"
#include "runtime/threads/ThreadState.h"
#include "runtime/tree/Sites.h"

namespace pragmeter {

[[gnu::always_inline]] inline Caller callerOf(void *frame, void *callAddress) {
  return {reinterpret_cast<uintptr_t>(frame ? frame : &unknownFrame),
          reinterpret_cast<uintptr_t>(callAddress)};
}

/// Looks in one slot only.
[[gnu::always_inline]] inline Node *findAtOnce(const pragmeter_site &site, Caller caller) {
  const Node &parent = *hot.current;
  const uint64_t key = parent.salt + indexOf(site);
  Node *node = hot.slots[key & hot.mask];
  return __builtin_expect(node->key == key && plainlyEncloses(parent, caller.frame), true)
             ? node
             : nullptr;
}

[[gnu::always_inline]] inline Node *findFast(const pragmeter_site &site, Caller caller) {
  const Node &parent = *hot.current;
  const uint64_t key = parent.salt + indexOf(site);
  Node *node = hot.slots[key & hot.mask];
  for (uint64_t at = key; __builtin_expect(node->key != key, false);) {
    if (node == &noNode || !hot.mask)
      return nullptr;
    at += probeStep(key);
    node = hot.slots[at & hot.mask];
  }
  return __builtin_expect(plainlyEncloses(parent, caller.frame), true) ? node : nullptr;
}

// The fences order the steps for a signal handler that opens regions of its own.
[[gnu::always_inline]] inline pragmeter_token startFast(Node &node, Caller caller) {
  rememberCaller(node, caller);
  node.calls += 1;
  if (node.passesOver()) {
    node.openAs = OpenAs::Untimed;
    std::atomic_signal_fence(std::memory_order_seq_cst);
    return hot.current = &node;
  }
  std::atomic_signal_fence(std::memory_order_seq_cst);
  hot.current = &node;
  std::atomic_signal_fence(std::memory_order_seq_cst);
  node.startCall(readCycleCounter());
  return &node;
}

[[gnu::always_inline]] inline void stopFast(Node &node) {
  if (node.openAs == OpenAs::Untimed) {
    hot.current = node.parent;
    node.openAs = OpenAs::Call;
    return;
  }
  const uint64_t now = readCycleCounter();
  node.stopCall(now);
  std::atomic_signal_fence(std::memory_order_seq_cst);
  hot.current = node.parent;
  if (node.pace) [[unlikely]]
    followCall(node, now);
}

} // namespace pragmeter
