// The measured process: its settings, its job, and when measuring began.
#pragma once

#include "profile/Profile.h"
#include "runtime/process/Launcher.h"
#include "runtime/process/Settings.h"

namespace pragmeter {

struct Node;

struct Configuration {
  Settings settings;
  Job job;
  std::string outputDirectory;
  std::string program;
};

// These two are defined in runtime/lifecycle.
/// Reads the settings, the first time. Returns isMeasuring(). Call it inside an OverheadGuard
/// scope.
bool startRuntime();
/// The process is about to enter its first region.
void onFirstThread();

/// At start-up, and again in a forked child.
void beginLife(bool forked, Node *openAtFork);
void beginMeasuring(const Configuration &configured);
void noteFirstRegion();
bool isMeasuring();

// Valid while measuring.
const Settings &settings();
const Job &job();
/// Empty if no profile is to be saved.
const std::string &outputDirectory();
Process describeProcess();
uint64_t nanosecondsSinceStart();
bool hasEnteredRegion();
bool isForkedChild();
/// False in a child that was made behind our back, whose figures are its parent's.
bool isOwnProcess();

/// The program is linked with libpapi_wrap.
void noteCollectors();
bool linksCollectors();

/// In a forked child, the parent's innermost open region. Its stops mean nothing here.
Node *regionOpenAtFork();

} // namespace pragmeter
