// What a measured process does with its own figures: it asks its keeper, or does without one.
#pragma once

#include "profile/Profile.h"
#include "runtime/system/Mutex.h"

namespace pragmeter {

/// Held from bringing the board up to date until it has been read.
extern Mutex outputMutex;

// Call these two inside an OverheadGuard scope. They may throw bad_alloc.
Profile takeOwnSnapshot();
/// Saves an incomplete profile in the output directory.
bool saveProgress();

/// At start-up: a process with no keeper will make its own report.
void prepareOutput();
/// Call it inside the runtime. It takes signals while it waits for the keeper.
void reportAtExit();
/// In a forked child, which gets a file of its own.
void forgetOutput();

} // namespace pragmeter
