// The threads of this process, from their first region to their end.
#pragma once

#include "runtime/system/Mutex.h"

namespace pragmeter {

struct ThreadState;

/// While it is held, no tree is freed.
extern Mutex threadsMutex;
/// PAPI's set-up is not safe on two threads at once.
extern Mutex counterSetupMutex;

void prepareThreads();
/// In a forked child: drops the parent's threads without touching their memory or counters.
void forgetThreads();
/// For attachThread(). It leaves `hot` without one if nothing is measured.
void createThreadState();
/// Drops one hold. After the last, the thread has finished, and only its tree is left.
void releaseThread(ThreadState &thread);

} // namespace pragmeter
