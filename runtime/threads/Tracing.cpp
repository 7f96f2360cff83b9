#include "runtime/threads/Tracing.h"

#include "profile/Profile.h"
#include "runtime/process/Process.h"
#include "runtime/threads/ThreadState.h"
#include "support/Rounding.h"
#include "support/Units.h"

#include <unistd.h>

namespace pragmeter {
namespace {

/// A process may keep as many events as so many threads.
constexpr uint64_t threadsWorth = 16;
/// Beyond its limit, a thread keeps calls that took this part of its life, for a quarter as many
/// again.
constexpr uint64_t longCallShare = 256, reserveShare = 4;

constinit std::atomic<TraceBuffer *> latestBuffer = nullptr;
constinit std::atomic<uint64_t> blockCount = 0;

constexpr size_t blockEvents = std::tuple_size_v<decltype(TraceBuffer::Block::events)>;

TraceBuffer::Block *newBlock(uint64_t mostEvents) {
  if (blockCount * blockEvents > threadsWorth * mostEvents)
    return nullptr;
  ++blockCount;
  const OverheadGuard guard;
  return static_cast<TraceBuffer::Block *>(mapPages(sizeof(TraceBuffer::Block)));
}

} // namespace

void TraceBuffer::addSlowly(Event event) noexcept {
  const uint64_t limit = settings().traceEvents, kept = count;
  const bool isLong = uint64_t(event.end - event.start) * longCallShare >= uint64_t(event.end);
  if (kept >= limit + (isLong ? limit / reserveShare : 0))
    return dropped += 1;
  const size_t used = kept % blockEvents;
  if (used == 0) {
    Block *block = newBlock(std::max<uint64_t>(limit, blockEvents));
    if (!block)
      return dropped += 1;
    (last ? last->next : first) = block;
    last = block;
  }
  last->events[used] = event;
  count = kept + 1;
  next = last->events.data() + used + 1;
  end = next + std::min<uint64_t>(blockEvents - used - 1, limit - std::min(limit, kept + 1));
}

TraceBuffer *beginTracing(uint32_t threadNumber) {
  auto *buffer = new TraceBuffer;
  buffer->threadNumber = threadNumber;
  buffer->threadId = gettid();
  buffer->startedAt = readClock();
  buffer->previous = latestBuffer;
  while (!latestBuffer.compare_exchange_weak(buffer->previous, buffer))
    ;
  return buffer;
}

void collectTrace(Profile &profile) {
  Trace &trace = profile.trace.emplace();
  const double tickLength = nanosecondsPerTick();
  const uint64_t now = readClock();
  const auto age = double(nanosecondsSinceStart());
  const auto sinceStart = [&](uint64_t ticks) {
    return rounded(std::max(0.0, age - double(int64_t(now - ticks)) * tickLength));
  };
  for (const TraceBuffer *buffer = latestBuffer; buffer; buffer = buffer->previous) {
    TracedThread thread{buffer->threadNumber, buffer->threadId};
    const uint64_t count = buffer->count;
    const TraceBuffer::Block *block = nullptr;
    for (uint64_t at = 0; at < count; ++at) {
      if (at % blockEvents == 0)
        block = block ? block->next : buffer->first;
      // A site that is newer than the profile's list waits for the next save.
      const TraceBuffer::Event event = block->events[at % blockEvents];
      const uint64_t start = sinceStart(buffer->startedAt + event.start),
                     end = sinceStart(buffer->startedAt + event.end);
      if (event.siteIndex <= profile.sites.size())
        thread.calls.push_back(
            {start, std::max(start, end) - start, uint32_t(event.siteIndex - 1)});
    }
    trace.dropped += buffer->dropped;
    if (!thread.calls.empty())
      trace.threads.push_back(std::move(thread));
  }
  std::ranges::sort(trace.threads, {}, &TracedThread::number);
  collectDeviceEvents(profile);
  for (TracedDeviceEvent &event : trace.deviceEvents) {
    const uint64_t end = sinceStart(event.start + event.duration);
    event.start = sinceStart(event.start);
    event.duration = end - event.start;
  }
  if (trace.dropped)
    profile.notes.push_back(describeDropped(trace.dropped));
}

void forgetTraces() {
  latestBuffer = nullptr;
  blockCount = 0;
}

} // namespace pragmeter
