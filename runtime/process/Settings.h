#pragma once

#include "runtime/system/Clock.h"
#include "runtime/system/Environment.h"

#include <string>
#include <vector>

namespace pragmeter {

/// Paths are absolute, because the program may change directory.
struct Settings {
  bool enabled = true;
  std::vector<std::string> events;
  std::vector<std::string> gpuMetrics;
  bool gpuPageFaults = false;
  bool usesCupti = true;
  std::string cuptiLibrary;
  std::string filterFile;
  bool seesMpi = true;
  bool samples = true;
  /// Between two samples of a thread's place; 0 for none. 307 Hz is in step with no other timer.
  uint64_t hotspotNanoseconds = 1'000'000'000 / 307;
  bool traces = false;
  uint64_t traceEvents = 250'000; ///< For each thread.
  std::string peaksFile;
  std::string cacheDirectory;
  std::string outputDirectory;
  bool savesProfiles = true; ///< False if the user wants none, not even where we would keep one.
  ReportTarget report = ReportTarget::Stderr;
  std::string reportFile;
  std::optional<bool> summarises;
  uint64_t flushNanoseconds = 10'000'000'000;
  std::string runId;
  ClockChoice clock = ClockChoice::Automatic;
  bool debug = false;

  /// One line for each malformed or misspelt setting, which keeps its default.
  std::vector<std::string> complaints;
};

Settings readSettings();

} // namespace pragmeter
