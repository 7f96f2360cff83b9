// Ties a thread's samples to its regions, with no signal.
//
// The kernel writes samples into a ring, which the keeper opens and reads. The thread maps it too,
// only to watch its head. If that has moved when a region starts or stops, the thread leaves a
// mark: what the ring holds up to here belongs to the node that was current.
#pragma once

#include "runtime/memory/Shared.h"
#include "runtime/system/Handover.h"
#include "runtime/system/Relaxed.h"

#include <algorithm>
#include <sys/types.h>
#include <unistd.h>

namespace pragmeter {

struct ThreadState;

constexpr size_t leastRingBytes = 32 << 10;
/// Without the page that comes before them.
inline size_t ringBytes() { return std::max<size_t>(leastRingBytes, getpagesize()); }
/// Each mark follows a record, which has 16 bytes or more. So they cannot outrun the ring.
constexpr size_t markCount = std::max(leastRingBytes, largestPage) / 16;

struct alignas(8) Mark {
  uint32_t head = 0;      ///< Its low half.
  uint32_t nodePlus1 = 0; ///< Of the node's number; 0 once the keeper has taken the mark.
};

struct RingLink {
  pid_t threadId = 0;
  std::atomic<bool> hasFailed = false;
  /// Stands in for the head at first. The keeper changes it when the ring can be fetched.
  std::atomic<uint64_t> offer = 0;
  Door door = {};
  std::atomic<std::atomic<Mark> *> marks = nullptr;
  Relaxed<uint64_t> marksBegun;
  void *ring = nullptr;
};

/// For a thread that has no ring.
inline constexpr std::atomic<uint64_t> motionlessHead = 0;

/// Before the current node changes, if the head has moved.
void markRing() noexcept;

void linkRing(ThreadState &thread);
void unlinkRing(ThreadState &thread);
/// In a forked child, before its threads are forgotten.
void forgetRing();

} // namespace pragmeter
