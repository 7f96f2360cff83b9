// Libraries such as MPI's start threads that sleep throughout. In a preloaded program's region they
// would make it look blocked and out of balance.
#pragma once

#include "profile/Profile.h"
#include "runtime/snapshot/Subject.h"

namespace pragmeter {

/// On an ending thread.
void recordRunTime(ThreadState &thread);
/// Whether the thread has those rows only for living in a preloaded program, and has hardly run.
bool isIdleHelper(const Subject &subject, const ThreadState &thread, const Thread &figures);

} // namespace pragmeter
