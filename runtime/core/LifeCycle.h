// Start-up, fork and exit. There is no init call, and no object with a destructor.
#pragma once

#include "profile/Profile.h"
#include "runtime/core/Launcher.h"
#include "runtime/core/Settings.h"

namespace pragmeter {

struct Node;

/// Reads the settings, the first time. Returns isMeasuring(). Call it inside a Housekeeping scope.
bool startRuntime();
bool isMeasuring();
/// The process is about to enter its first region.
void onFirstThread();

// Valid while measuring.
const Settings &settings();
const Job &job();
/// Empty if no profile is to be saved.
const std::string &outputDirectory();
Process describeProcess();
uint64_t nanosecondsSinceStart();
bool hasEnteredRegion();

/// The program is linked with libpapi_wrap. Unless it has regions too, it reports only when it
/// asks.
void noteCollectors();
bool hasOnlyCollectors();

/// In a forked child, the parent's innermost open region. Its stops mean nothing here.
Node *regionOpenAtFork();

} // namespace pragmeter
