#include "runtime/threads/Tracing.h"

#include "runtime/process/Process.h"
#include "runtime/system/SystemCalls.h"
#include "runtime/threads/ThreadState.h"

#include <unistd.h>

namespace pragmeter {
namespace {

/// A process may keep as many events as so many threads.
constexpr uint64_t threadsWorth = 16;
/// Beyond its limit, a thread keeps calls that took this part of its life, for a quarter as many
/// again.
constexpr uint64_t longCallShare = 256, reserveShare = 4;

constinit std::atomic<uint64_t> blockCount = 0;

TraceBuffer::Block *newBlock(uint64_t mostEvents) {
  if (blockCount++ * TraceBuffer::blockEvents > threadsWorth * mostEvents)
    return nullptr;
  return static_cast<TraceBuffer::Block *>(allocateShared(sizeof(TraceBuffer::Block)));
}

} // namespace

void TraceBuffer::addSlowly(uint64_t start, uint64_t end, uint32_t siteIndex) {
  const uint64_t limit = settings().traceEvents;
  const bool isLong = (end - start) * longCallShare >= end;
  if (isFull || kept >= limit + (isLong ? limit / reserveShare : 0))
    return void(dropped.bump());
  const OverheadGuard guard;
  // A signal handler may have made room meanwhile.
  if (last && last->taken < last->room)
    return add(start + startedAt, end + startedAt, siteIndex);
  if (!last || last->room == blockEvents) {
    Block *block = newBlock(std::max(limit, blockEvents));
    if ((isFull = !block))
      return void(dropped.bump());
    (last ? last->next : first) = block;
    last = block;
  }
  const uint64_t place = last->room;
  const uint64_t more = std::clamp(limit - std::min(limit, kept), uint64_t{1}, blockEvents - place);
  last->events[place].set(start, end, siteIndex);
  last->taken = place + 1;
  last->room = place + more;
  kept += more;
}

TraceBuffer *beginTracing(uint32_t threadNumber) {
  auto *buffer = createShared<TraceBuffer>();
  if (!buffer)
    return nullptr;
  buffer->threadNumber = threadNumber;
  buffer->threadId = kernelThreadId();
  buffer->startedAt = readClock();
  buffer->previous = board().latestTrace;
  while (!board().latestTrace.compare_exchange_weak(buffer->previous, buffer))
    ;
  return buffer;
}

void forgetTraces() { blockCount = 0; }

} // namespace pragmeter
