// The threads of this process, living and finished.
#pragma once

#include "runtime/system/Mutex.h"
#include "runtime/threads/Rows.h"

namespace pragmeter {

class SharedCounters;
struct CounterSetup;
struct ThreadState;

struct Threads {
  ThreadState *living = nullptr;
  uint32_t seen = 0;
  PathTable paths;
  std::vector<Thread> finished;
  ThreadPool pool;
  /// Null until the first thread attaches.
  const CounterSetup *counters = nullptr;
  const SharedCounters *sharedCounters = nullptr; ///< Only if there are such events.
};

/// Guards threads(). While it is held, no tree is freed.
extern Mutex threadsMutex;
/// PAPI's set-up is not safe on two threads at once.
extern Mutex counterSetupMutex;

Threads &threads();
void prepareThreads();
/// In a forked child: drops the parent's threads without touching their memory or counters.
void forgetThreads();
/// Drops one hold. The last turns the thread's tree into rows, and frees it.
void releaseThread(ThreadState &thread);

} // namespace pragmeter
