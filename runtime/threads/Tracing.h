// PRAGMETER_TRACE: each finished call goes into its thread's bounded buffer.
#pragma once

#include "runtime/tree/Node.h"

#include <algorithm>
#include <array>

namespace pragmeter {

struct Profile;

/// Outlives its thread. Only that thread writes; any may read.
struct TraceBuffer {
  struct Event {
    /// Fresh memory is most of the cost of tracing, so an event takes two words. Ticks since
    /// `startedAt` last for a month.
    unsigned __int128 start : 53, end : 53, siteIndex : 22;
  };
  struct Block {
    std::atomic<Block *> next;
    std::array<Event, 4095> events;
  };

  Event *next = nullptr, *end = nullptr; ///< Equal when the slow way must be taken.
  std::atomic<uint64_t> count = 0;
  Relaxed<uint64_t> dropped;
  std::atomic<Block *> first = nullptr;
  Block *last = nullptr;
  uint64_t startedAt = 0;
  uint32_t threadNumber = 0, threadId = 0;
  TraceBuffer *previous = nullptr;

  void add(uint64_t startTicks, uint64_t endTicks, uint32_t siteIndex) noexcept {
    const Event event{startTicks - std::min(startTicks, startedAt), endTicks - startedAt,
                      siteIndex};
    if (next == end) [[unlikely]]
      return addSlowly(event);
    *next++ = event;
    count.store(count.load(std::memory_order_relaxed) + 1, std::memory_order_release);
  }

private:
  void addSlowly(Event event) noexcept;
};

/// For the calling thread. May throw bad_alloc.
TraceBuffer *beginTracing(uint32_t threadNumber);
/// The profile must have its sites.
void collectTrace(Profile &profile);
/// In a forked child.
void forgetTraces();

} // namespace pragmeter
