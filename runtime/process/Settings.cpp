#include "runtime/process/Settings.h"

#include "runtime/counters/Counters.h"
#include "runtime/system/Files.h"
#include "runtime/system/Machine.h"
#include "support/Units.h"

#include <algorithm>
#include <cstdlib>
#include <unistd.h>

namespace pragmeter {
namespace {

bool parseEnabled(std::string_view value, Settings &to) { return parseSwitch(value, to.enabled); }

bool parseDebug(std::string_view value, Settings &to) {
  // papi-wrap's setting is a level.
  if (value.find_first_not_of("0123456789") == std::string_view::npos) {
    to.debug = value.find_first_not_of('0') != std::string_view::npos;
    return true;
  }
  return parseSwitch(value, to.debug);
}

bool parseEvents(std::string_view value, Settings &to) {
  to.events = splitEvents(value);
  return !to.events.empty();
}

bool parseGpuMetrics(std::string_view value, Settings &to) {
  to.gpuMetrics = splitEvents(value);
  return !to.gpuMetrics.empty();
}

bool parseGpuPageFaults(std::string_view value, Settings &to) {
  return parseSwitch(value, to.gpuPageFaults);
}

bool parseCupti(std::string_view value, Settings &to) {
  if (parseSwitch(value, to.usesCupti))
    return true;
  // The loader searches for a bare name.
  to.cuptiLibrary = value.find('/') == value.npos ? value : absolutePath(std::string(value));
  return true;
}

bool parseFilter(std::string_view value, Settings &to) {
  to.filterFile = value;
  return true;
}

bool parseSampling(std::string_view value, Settings &to) { return parseSwitch(value, to.samples); }

bool parseTrace(std::string_view value, Settings &to) { return parseSwitch(value, to.traces); }

bool parseTraceEvents(std::string_view value, Settings &to) {
  const double events = readNumber(trimmed(value)).value_or(0);
  if (!(events >= 1 && events <= 1e7))
    return false;
  to.traceEvents = uint64_t(events);
  return true;
}

bool parsePeaks(std::string_view value, Settings &settings) {
  settings.peaksFile = absolutePath(std::string(value));
  return true;
}

bool parseOutput(std::string_view value, Settings &to) {
  to.outputDirectory = absolutePath(std::string(value));
  return true;
}

bool parseReport(std::string_view value, Settings &to) {
  to.report = reportTargetOf(value);
  if (to.report == ReportTarget::File)
    to.reportFile = absolutePath(std::string(value));
  return true;
}

bool parseFlush(std::string_view value, Settings &to) {
  const double seconds = readNumber(trimmed(value)).value_or(-1);
  if (!(seconds >= 0 && seconds <= 1e9))
    return false;
  constexpr double shortest = 0.001;
  to.flushNanoseconds = seconds == 0 ? 0 : uint64_t(std::max(seconds, shortest) * 1e9);
  return true;
}

bool parseRunId(std::string_view value, Settings &to) {
  if (value.size() > 200)
    return false;
  to.runId = value;
  return true;
}

bool parseClock(std::string_view value, Settings &to) {
  const std::string word = settingWord(value);
  if (word == "system")
    to.clock = ClockChoice::System;
  return word == "system" || word == "auto";
}

struct Declaration {
  const char *variable;
  const char *olderName;
  bool (*parse)(std::string_view value, Settings &to);
  const char *expected;
};

constexpr Declaration declarations[] = {
#define PRAGMETER_SETTING(variable, olderName, parse, expected)                                    \
  {variable, olderName, parse, expected},
#include "runtime/process/Settings.inc"
};

/// They differ by at most one letter that is added, dropped, changed or swapped with its neighbour.
/// Allowing more would catch the user's own variables, such as PARAMETER or pragmeter_output.
bool areWithinOneSlip(std::string_view given, std::string_view known) {
  while (!given.empty() && !known.empty() && given.front() == known.front()) {
    given.remove_prefix(1);
    known.remove_prefix(1);
  }
  while (!given.empty() && !known.empty() && given.back() == known.back()) {
    given.remove_suffix(1);
    known.remove_suffix(1);
  }
  if (given.size() == 2 && known.size() == 2)
    return given[0] == known[1] && given[1] == known[0];
  return given.size() <= 1 && known.size() <= 1;
}

/// Without a word, a whole job would run and measure something else than was asked for.
void complainOfMisspeltNames(Settings &settings) {
  for (char **entry = environ; entry && *entry; ++entry) {
    const std::string_view assignment = *entry;
    const std::string_view name = assignment.substr(0, assignment.find('='));
    for (const Declaration &setting : declarations)
      if (areWithinOneSlip(name, setting.variable) && !std::getenv(setting.variable))
        settings.complaints.push_back("ignoring " + std::string(name) + ": did you mean " +
                                      setting.variable + "?");
  }
}

} // namespace

Settings readSettings() {
  Settings settings;
  settings.cacheDirectory = userCacheDirectory();
  for (const Declaration &setting : declarations) {
    const bool older = setting.olderName && !secure_getenv(setting.variable);
    const char *variable = older ? setting.olderName : setting.variable;
    const std::string_view value = environment(variable);
    if (trimmed(value).empty() || setting.parse(value, settings))
      continue;
    constexpr size_t longestQuote = 40;
    settings.complaints.push_back(
        "ignoring " + std::string(variable) + "=" + std::string(value.substr(0, longestQuote)) +
        (value.size() > longestQuote ? "..." : "") + ": expected " + setting.expected);
  }
  complainOfMisspeltNames(settings);
  return settings;
}

} // namespace pragmeter
