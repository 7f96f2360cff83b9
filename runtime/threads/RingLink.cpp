// Sanitizers intercept the C library's calls, and some of those are cancellation points, so this
// makes system calls directly.
#include "runtime/threads/RingLink.h"

#include "runtime/process/Process.h"
#include "runtime/system/Handover.h"
#include "runtime/system/SystemCalls.h"
#include "runtime/threads/ThreadState.h"

#include <bit>
#include <linux/perf_event.h>
#include <sys/mman.h>

namespace pragmeter {
namespace {

constexpr size_t headOffset = offsetof(perf_event_mmap_page, data_head);

size_t mappedBytes() { return getpagesize() + ringBytes(); }

void watchHead(const std::atomic<uint64_t> &head) {
  hot.ringHead = &head;
  hot.markedHead = 0;
}

void fetchRing(ThreadState &thread) {
  RingLink &link = thread.ringLink;
  watchHead(motionlessHead);
  void *marks = thread.arena.allocate(markCount * sizeof(Mark));
  const int event = marks ? fetchDescriptor(link.door, link.threadId) : -1;
  const long ring =
      event < 0 ? -1 : syscall(SYS_mmap, nullptr, mappedBytes(), PROT_READ, MAP_SHARED, event, 0L);
  if (event >= 0)
    syscall(SYS_close, event);
  if ((link.hasFailed = ring == -1))
    return;
  link.ring = std::bit_cast<void *>(ring);
  link.marks = static_cast<std::atomic<Mark> *>(marks);
  watchHead(*std::bit_cast<const std::atomic<uint64_t> *>(ring + headOffset));
}

/// A signal handler may come between any two steps. Its marks then pass ours, which is left empty.
[[gnu::always_inline]] inline void leaveMark(RingLink &link) {
  const uint64_t head = hot.markedHead = hot.ringHead->load(std::memory_order_relaxed);
  inThisOrder();
  link.marks.load(std::memory_order_relaxed)[link.marksBegun.fetchAndBump() % markCount].store(
      {uint32_t(head), hot.current->number + 1}, std::memory_order_release);
}

[[gnu::noinline]] void markWithCare(ThreadState &thread) {
  const OverheadGuard guard;
  if (!hasNewSamples()) // A signal handler has come first.
    return;
  if (!thread.ringLink.ring)
    fetchRing(thread);
  if (thread.ringLink.ring)
    leaveMark(thread.ringLink);
}

} // namespace

void markRing() noexcept {
  if (hot.insideRuntime || !hot.thread)
    return;
  if (RingLink &link = hot.thread->ringLink; link.ring && !hot.thread->counters.isActive())
    leaveMark(link);
  else
    markWithCare(*hot.thread);
}

void linkRing(ThreadState &thread) {
  thread.ringLink.threadId = kernelThreadId();
  watchHead(thread.ringLink.offer);
}

void unlinkRing(ThreadState &thread) {
  watchHead(motionlessHead);
  if (void *ring = thread.ringLink.ring)
    syscall(SYS_munmap, ring, mappedBytes());
}

void forgetRing() {
  // A child has no copy of the ring. If it was forked by a signal handler, the code below that
  // may be about to read the head. With no MAP_FIXED, this replaces nothing.
  const auto page = uintptr_t(getpagesize()), head = reinterpret_cast<uintptr_t>(hot.ringHead);
  if (head % page == headOffset)
    syscall(SYS_mmap, head & -page, page, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1L, 0L);
  watchHead(motionlessHead);
}

} // namespace pragmeter
