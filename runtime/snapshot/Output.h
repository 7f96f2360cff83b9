// The profile file and the report at exit. Call these inside an OverheadGuard scope.
#pragma once

#include "runtime/system/Mutex.h"

#include <string>

namespace pragmeter {

/// Held from taking a snapshot until it is written.
extern Mutex outputMutex;

/// Saves an incomplete profile in the output directory. The first failure prints a message.
bool saveProgress();
void reportAtExit();
/// In a forked child, which gets a file of its own.
void forgetOutput();

/// A program with papi-wrap's collectors and no regions reports only when it asks.
bool hasOnlyCollectors();

} // namespace pragmeter
