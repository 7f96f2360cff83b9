// Moves what code built with --work has counted into the call tree.
#pragma once

#include "profile/Profile.h"
#include "runtime/tree/Node.h"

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

/// Whether threads that start now should count.
bool programCountsWork();

/// Gives what has been counted since the last call to the innermost measured region.
void takeCountedWork(ThreadState &thread);
/// Whether the start that is under way was called from counted code. Ask once.
bool startIsCounted();
void noteUncountedStart(const ThreadState &thread, Node &node);

void fillCountedWork(Row &row, const ThreadState &thread, const Node &node);
/// Adds the findings that the rows refer to.
void collectFindings(Profile &profile);

} // namespace pragmeter
