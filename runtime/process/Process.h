// The measured process: its settings, its job, and when measuring began.
#pragma once

#include "profile/Profile.h"
#include "runtime/process/Board.h"
#include "runtime/process/Launcher.h"
#include "runtime/process/Settings.h"
#include "runtime/system/ForModules.h"

namespace pragmeter {

struct Configuration {
  Settings settings;
  Job job;
  std::string outputDirectory;
  /// ./pragmeter-RUN, which takes the profile of a run that dies. Empty if the user wants none.
  std::string defaultDirectory;
  std::string program;
};

/// Reads the settings, the first time. Returns isMeasuring(). Call it inside an OverheadGuard
/// scope. It is defined in runtime/lifecycle.
bool startRuntime();

/// At start-up, and again in a forked child.
void beginLife(bool forked);
/// Leaves our own start-up out of the run.
void restartClock();
void beginMeasuring(const Configuration &configured);
bool isMeasuring();

// Valid while measuring.
PRAGMETER_FOR_MODULES const Settings &settings();
const Job &job();
/// Empty if no profile is to be saved.
const std::string &outputDirectory();
const std::string &defaultDirectory();
Process describeProcess(const Life &life);
uint64_t nanosecondsSinceStart(const Life &life = board().life);
/// False in a child that was made behind our back, whose figures are its parent's.
bool isOwnProcess();

} // namespace pragmeter
