#include "runtime/snapshot/Timeline.h"

#include "runtime/process/Process.h"
#include "runtime/threads/Tracing.h"
#include "support/Units.h"

namespace pragmeter {

void addTimeline(Profile &profile, Subject &subject, const DeviceFigures &devices) {
  Trace &trace = profile.trace.emplace();
  const auto addCalls = [&](const TraceBuffer &buffer, const TraceBuffer::Block &block,
                            TracedThread &thread) {
    const uint64_t count = std::min<uint64_t>({block.taken, block.room, TraceBuffer::blockEvents});
    for (const TraceBuffer::Event &event : std::span(block.events, count)) {
      if (!event.second)
        continue;
      const uint64_t start = subject.sinceStart(buffer.startedAt + event.start()),
                     end = subject.sinceStart(buffer.startedAt + event.end());
      // A site that is newer than the profile's list waits for the next save.
      if (const uint32_t site = subject.numberOf(event.siteIndex()); site < profile.sites.size())
        thread.calls.push_back({start, std::max(start, end) - start, site});
    }
  };
  subject.view.walk(subject.board.latestTrace.load(), &TraceBuffer::previous,
                    [&](const TraceBuffer &buffer) {
                      TracedThread thread{buffer.threadNumber, buffer.threadId};
                      subject.view.walk(buffer.first.load(), &TraceBuffer::Block::next,
                                        [&](const TraceBuffer::Block &block) {
                                          addCalls(buffer, block, thread);
                                        });
                      trace.dropped += buffer.dropped;
                      if (!thread.calls.empty())
                        trace.threads.push_back(std::move(thread));
                    });
  std::ranges::sort(trace.threads, {}, &TracedThread::number);
  if (profile.device) {
    trace.deviceEvents = devices.events;
    trace.dropped += devices.untraced;
  }
  for (TracedDeviceEvent &event : trace.deviceEvents) {
    const uint64_t end = subject.sinceStart(event.start + event.duration);
    event.start = subject.sinceStart(event.start);
    event.duration = end - event.start;
  }
  if (trace.dropped)
    profile.notes.push_back(describeDropped(trace.dropped));
}

} // namespace pragmeter
