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

bool parseList(std::string_view value, std::vector<std::string> &names) {
  if (meansNothing(value))
    return true;
  if (bool on = false; parseSwitch(value, on) || value == "-")
    return false;
  names = splitEvents(value);
  return !names.empty();
}

/// Leaves `path` alone if the value means nothing.
bool parsePath(std::string_view value, std::string &path) {
  const std::optional<std::string> given = meansNothing(value) ? std::nullopt : pathOf(value);
  if (given)
    path = absolutePath(*given);
  return given || meansNothing(value);
}

bool parseEvents(std::string_view value, Settings &to) { return parseList(value, to.events); }

bool parseGpuMetrics(std::string_view value, Settings &to) {
  return parseList(value, to.gpuMetrics);
}

bool parseGpuPageFaults(std::string_view value, Settings &to) {
  return parseSwitch(value, to.gpuPageFaults);
}

bool parseCupti(std::string_view value, Settings &to) {
  if (parseSwitch(value, to.usesCupti))
    return true;
  // The loader searches for a bare name.
  const std::optional<std::string> path = pathOf(value);
  if (path)
    to.cuptiLibrary = path->find('/') == path->npos ? *path : absolutePath(*path);
  return path.has_value();
}

bool parseFilter(std::string_view value, Settings &to) {
  // It is read at once, so it keeps the name that the user knows.
  to.filterFile = meansNothing(value) ? "" : pathOf(value).value_or("");
  return !to.filterFile.empty() || meansNothing(value);
}

bool parseMpi(std::string_view value, Settings &to) { return parseSwitch(value, to.seesMpi); }

bool parseSampling(std::string_view value, Settings &to) { return parseSwitch(value, to.samples); }

bool parseHotspots(std::string_view value, Settings &to) {
  if (const std::optional<double> hertz = readNumber(value); hertz >= 1 && hertz <= 10'000) {
    to.hotspotNanoseconds = uint64_t(1e9 / hertz.value_or(1));
    return true;
  }
  bool isOn = true;
  const bool isSwitch = parseSwitch(value, isOn);
  to.hotspotNanoseconds *= isOn;
  return isSwitch;
}

bool parseTrace(std::string_view value, Settings &to) { return parseSwitch(value, to.traces); }

bool parseTraceEvents(std::string_view value, Settings &to) {
  const double events = readNumber(value).value_or(0);
  if (!(events >= 1 && events <= 1e7))
    return false;
  to.traceEvents = uint64_t(events);
  return true;
}

bool parsePeaks(std::string_view value, Settings &to) {
  if (meansNothing(value))
    to.cacheDirectory.clear();
  return parsePath(value, to.peaksFile);
}

bool parseOutput(std::string_view value, Settings &to) {
  const std::optional<std::string> directory = outputDirectoryOf(value);
  to.savesProfiles = directory != "";
  return directory && parsePath(value, to.outputDirectory);
}

bool parseReport(std::string_view value, Settings &to) {
  const std::optional<ReportTarget> target = reportTargetOf(value);
  to.report = target.value_or(to.report);
  return target == ReportTarget::File ? parsePath(value, to.reportFile) : target.has_value();
}

bool parseFlush(std::string_view value, Settings &to) {
  const double seconds = meansNothing(value) ? 0 : readNumber(value).value_or(-1);
  if (!(seconds >= 0 && seconds <= 1e9))
    return false;
  constexpr double shortest = 0.001;
  to.flushNanoseconds = seconds == 0 ? 0 : uint64_t(std::max(seconds, shortest) * 1e9);
  return true;
}

bool parseRunId(std::string_view value, Settings &to) {
  if (value.size() > 200)
    return false;
  to.runId = meansNothing(value) && value != "0" ? "" : value;
  return true;
}

bool parseSummary(std::string_view value, Settings &to) {
  bool isOn = false;
  if (parseSwitch(value, isOn))
    to.summarises = isOn;
  return to.summarises || settingWord(value) == "auto";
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
    if (!trimmed(value).empty() && !setting.parse(trimmed(value), settings))
      settings.complaints.push_back(describeIgnored(variable, value, setting.expected));
  }
  complainOfMisspeltNames(settings);
  return settings;
}

} // namespace pragmeter
