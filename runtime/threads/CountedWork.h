// Moves what code built with --work has counted into the call tree.
#pragma once

#include "profile/Counted.h"
#include "runtime/tree/Node.h"

#include <pragmeter/work.h>

namespace pragmeter {

struct ThreadState;

/// Follows a node's counters in memory, on a thread that counts work.
struct NodeWork {
  struct Weight {
    uint64_t id = 0;
    uint32_t finding = 0;
    Relaxed<uint64_t> weight;
    Weight *next = nullptr;
  };
  Relaxed<uint64_t> ops[size_t(Op::Count)];
  std::atomic<Weight *> weights = nullptr;
};

/// Our own copy, which outlives a library that is unloaded.
struct FindingRecord {
  pragmeter_finding finding;
  uint32_t number; ///< From 0, in the order that they came.
  FindingRecord *previous;
};

inline NodeWork &workOf(const Node &node, size_t eventCount) {
  return *reinterpret_cast<NodeWork *>(const_cast<NodeCounter *>(node.counters()) + eventCount);
}

/// Whether threads that start now should count.
bool programCountsWork();

/// Gives what has been counted since the last call to the innermost measured region.
void takeCountedWork(ThreadState &thread);
/// Whether the start that is under way was called from counted code. Ask once.
bool startIsCounted();
void noteUncountedStart(const ThreadState &thread, Node &node);

} // namespace pragmeter
