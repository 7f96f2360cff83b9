// PRAGMETER_TRACE: each finished call goes into its thread's bounded buffer.
#pragma once

#include "runtime/tree/Node.h"

#include <algorithm>

namespace pragmeter {

/// Outlives its thread. Only that thread writes; any may read.
struct TraceBuffer {
  /// Fresh memory is most of the cost of tracing, so an event takes two words. Ticks since
  /// `startedAt` last for a month.
  struct Event {
    static constexpr unsigned timeBits = 53, siteHalfBits = 64 - timeBits;
    Relaxed<uint64_t> first;
    std::atomic<uint64_t> second; ///< 0 until the event is whole.

    void set(uint64_t start, uint64_t end, uint64_t siteIndex) {
      first = start << siteHalfBits | siteIndex >> siteHalfBits;
      second.store(end << siteHalfBits | half(siteIndex), std::memory_order_release);
    }
    uint64_t start() const { return first >> siteHalfBits; }
    uint64_t end() const { return second >> siteHalfBits; }
    uint32_t siteIndex() const { return half(first) << siteHalfBits | half(second); }
    static uint64_t half(uint64_t word) { return word & ((1U << siteHalfBits) - 1); }
  };
  static constexpr size_t blockEvents = 4094;
  struct Block {
    std::atomic<Block *> next;
    /// A place is taken in one instruction, as a signal handler may want one too. `taken` runs on
    /// beyond `room`.
    Relaxed<uint64_t> taken, room;
    Event events[blockEvents];
  };

  Block *last = nullptr;
  uint64_t startedAt = 0;
  Relaxed<uint64_t> dropped;
  uint64_t kept = 0; ///< With all the room that blocks have.
  bool isFull = false;
  std::atomic<Block *> first = nullptr;
  uint32_t threadNumber = 0, threadId = 0;
  TraceBuffer *previous = nullptr;

  void add(uint64_t startTicks, uint64_t endTicks, uint32_t siteIndex) {
    const uint64_t start = startTicks - std::min(startTicks, startedAt), end = endTicks - startedAt;
    if (Block *block = last) [[likely]]
      if (const uint64_t room = block->room, place = block->taken.fetchAndBump(); place < room)
          [[likely]]
        return block->events[place].set(start, end, siteIndex);
    addSlowly(start, end, siteIndex);
  }

private:
  void addSlowly(uint64_t start, uint64_t end, uint32_t siteIndex);
};

/// For the calling thread. Null if memory has run out.
TraceBuffer *beginTracing(uint32_t threadNumber);
/// In a forked child.
void forgetTraces();

} // namespace pragmeter
