#include "runtime/snapshot/Output.h"

#include "profile/ProfileWriter.h"
#include "report/text/ExitReport.h"
#include "runtime/process/Process.h"
#include "runtime/snapshot/Snapshot.h"
#include "runtime/system/Files.h"
#include "runtime/threads/DeviceHooks.h"
#include "runtime/threads/Tracing.h"
#include "runtime/tree/Sites.h"

#include <algorithm>
#include <cstdio>
#include <unistd.h>
#include <utility>

namespace pragmeter {
namespace {

struct State {
  const std::string *fileName = nullptr;
  bool failureReported = false;
  bool finished = false;
};
constinit State state;

std::string quotedForShell(const std::string &text) {
  if (std::ranges::all_of(text, [](char c) { return isPlainInFileName(c) || c == '/'; }))
    return text;
  std::string quoted = "'";
  for (const char character : text)
    quoted += character == '\'' ? "'\\''" : std::string(1, character);
  return quoted + "'";
}

/// The random part keeps apart processes with one pid, in containers or after exec.
std::string fileNameFor(const Process &process) {
  std::string run = safeInFileName(process.run);
  if (run.starts_with('.') || run.starts_with('-'))
    run.front() = '_';
  return run + (process.rank ? ".rank" + std::to_string(*process.rank) : "") + "." +
         safeInFileName(process.host) + "." + std::to_string(process.pid) + "." + randomTag() +
         std::string(profileSuffix);
}

bool save(Profile &profile) {
  if (settings().traces)
    collectTrace(profile);
  if (!state.fileName)
    state.fileName = new std::string(fileNameFor(profile.process));
  const int error = replaceFile(outputDirectory(), *state.fileName, writeProfile(profile));
  if (error && !std::exchange(state.failureReported, true))
    warn("cannot save the profile in " + outputDirectory() + ": " + describeError(error) +
         "; set PRAGMETER_OUTPUT to a writable directory with free space");
  return !error;
}

/// The program's buffered output was written first, so it should appear first.
void flushStream(FILE *stream) {
  if (ftrylockfile(stream) != 0)
    return;
  fflush_unlocked(stream);
  funlockfile(stream);
}

void print(const std::string &report, const Process &process) {
  flushStream(stdout);
  if (settings().report == ReportTarget::Stdout) {
    writeStandard(STDOUT_FILENO, report);
    return;
  }
  flushStream(stderr);
  if (settings().report == ReportTarget::File) {
    const std::string suffix = process.forked ? "." + std::to_string(process.pid) : "";
    const std::string path = settings().reportFile + suffix;
    const std::string problem = writeReport(path, report);
    if (problem.empty())
      return;
    warn("cannot write the report to " + path + " (PRAGMETER_REPORT): " + problem +
         "; here it is instead");
  }
  writeStandard(STDERR_FILENO, report);
}

void describeRun(const Profile &profile, bool saved) {
  warn("run " + profile.process.run + ", " + std::to_string(profile.threads.size()) +
       " thread(s), timed by " + (usesCycleCounter() ? "the cycle counter" : "the system clock"));
  for (const Event &event : profile.events)
    warn("asked to count " + event.name);
  if (saved)
    warn("saved " + outputDirectory() + "/" + *state.fileName);
}

} // namespace

constinit Mutex outputMutex;

bool hasOnlyCollectors() { return linksCollectors() && !firstSite(); }

bool saveProgress() try {
  flushDevices(Flush::Finished);
  const std::scoped_lock lock(outputMutex);
  if (hasOnlyCollectors() || state.finished)
    return hasOnlyCollectors();
  Profile profile = takeSnapshot();
  return save(profile);
} catch (const std::bad_alloc &) {
  return false;
}

void reportAtExit() try {
  const std::scoped_lock lock(outputMutex);
  state.finished = true;
  const bool prints = settings().report != ReportTarget::Off && job().rank.value_or(0) == 0;
  if (!prints && outputDirectory().empty() && !settings().debug)
    return;
  Profile profile = takeSnapshot();
  profile.process.complete = true;
  const bool saved = !outputDirectory().empty() && save(profile);
  if (settings().debug)
    describeRun(profile, saved);
  if (!prints)
    return;
  std::string report = exitReport(profile);
  if (saved && job().hasSeveralRanks() && !profile.process.forked)
    report += "\nTo merge all ranks: pragmeter report " + quotedForShell(outputDirectory()) + "\n";
  if (saved && settings().traces && !profile.process.forked)
    report += "\nFor the timeline: pragmeter report --format=trace -o trace.json " +
              quotedForShell(outputDirectory()) + "\n";
  print(report, profile.process);
} catch (const std::bad_alloc &) {
  writeStandard(STDERR_FILENO, "pragmeter: out of memory, so there is no report\n");
}

void forgetOutput() { state = {}; }

} // namespace pragmeter
