#include "runtime/mpi/layer/Operation.h"

namespace pragmeter::mpi {
namespace {

constinit TracedBlock *lastBlock = nullptr;
constinit uint64_t tracedCount = 0;

} // namespace

[[gnu::noinline]] void traceEnd(const Call &call, const Operation &operation, bool isSend,
                                uint64_t bytes) {
  if (tracedCount++ >= layer.host.mostTraced)
    return call.figures->untraced += 1;
  if (!lastBlock || lastBlock->count == TracedBlock::room) {
    auto *block = createRecord<TracedBlock>();
    if (!block)
      return;
    (lastBlock ? lastBlock->next : call.figures->firstTraced) = block;
    lastBlock = block;
  }
  // Viewers attach an arrow to the call that encloses its end, so that keeps off the edge.
  const uint64_t margin = std::min<uint64_t>((call.end - call.start) / 2, 64);
  const uint32_t place = lastBlock->count;
  lastBlock->ends[place] = {.isSend = isSend,
                            .thread = call.thread,
                            .partner = operation.partner->rank,
                            .communicator = operation.communicatorId,
                            .tag = uint32_t(operation.tag),
                            .bytes = bytes,
                            .posted = operation.posted,
                            .time = isSend ? call.start + margin : call.end - margin};
  lastBlock->count.store(place + 1, std::memory_order_release);
}

} // namespace pragmeter::mpi
