#include "runtime/snapshot/Pooling.h"

#include "runtime/snapshot/Rows.h"
#include "runtime/threads/ThreadState.h"
#include "runtime/threads/Threads.h"

namespace pragmeter {
namespace {

/// In nodes.
constexpr uint64_t weightOfThread = 16, smallestBatch = 1024;
constinit std::atomic<uint64_t> waiting = 0, nextBatch = smallestBatch;

/// Other threads may be adding themselves at the list's head.
void unlink(ThreadState &thread, ThreadState *&later) {
  ThreadState *head = &thread;
  if (!later && board().latestThread.compare_exchange_strong(head, thread.previous))
    return;
  for (later = later ? later : head; later->previous != &thread;)
    later = later->previous;
  later->previous = thread.previous.load();
}

// Whenever the process dies, each thread is either in the posted sum or still to be read.
void addBatch() {
  const View own;
  Subject subject(own, board(), /*wasAskedFor=*/false);
  RowCollector collector(subject);
  const uint32_t batch = collector.pool.batch + 1;
  for (ThreadState *thread = board().latestThread; thread; thread = thread->previous)
    if (thread->isPooled) {
      collector.addToPool(collector.rowsOf(*thread));
      thread->poolBatch = batch;
    }
  collector.pool.batch = batch;
  board().pool.post(pack(collector.pool));
  nextBatch = std::max(smallestBatch, collector.pool.paths.size() + subject.sites().size());

  for (ThreadState *thread = board().latestThread, *later = nullptr; thread;) {
    ThreadState *previous = thread->previous;
    if (thread->poolBatch) {
      unlink(*thread, later);
      thread->arena.release();
    } else {
      later = thread;
    }
    thread = previous;
  }
}

} // namespace

void poolThreads(uint32_t nodes) {
  if ((waiting += nodes + weightOfThread) < nextBatch)
    return;
  const std::unique_lock lock(threadsMutex, std::try_to_lock);
  if (!lock || board().treesLocked.exchange(true))
    return;
  waiting = 0;
  try {
    addBatch();
  } catch (const std::exception &) { // NOLINT(bugprone-empty-catch): the trees stay, and count.
  }
  board().treesLocked = false;
}

void forgetPool() { waiting = 0; }

} // namespace pragmeter
