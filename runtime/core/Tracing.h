// PRAGMETER_TRACE: each finished call goes into its thread's bounded buffer.
#pragma once

#include "runtime/core/Node.h"

#include <array>

namespace pragmeter {

struct Profile;

/// Outlives its thread. Only that thread writes; any may read.
struct TraceBuffer {
  struct Event {
    uint64_t start, end;
    uint32_t siteIndex;
  };
  struct Block {
    std::atomic<Block *> next;
    std::array<Event, 1023> events;
  };

  Event *next = nullptr, *end = nullptr; ///< Equal when the slow way must be taken.
  std::atomic<uint64_t> count = 0;
  Relaxed<uint64_t> dropped;
  std::atomic<Block *> first = nullptr;
  Block *last = nullptr;
  uint64_t startedAt = 0;
  uint32_t threadNumber = 0, threadId = 0;
  TraceBuffer *previous = nullptr;

  void add(Event event) noexcept {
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
