#include "runtime/snapshot/Output.h"

#include "profile/ProfileWriter.h"
#include "runtime/process/Process.h"
#include "runtime/reporter/BareReport.h"
#include "runtime/reporter/Reporter.h"
#include "runtime/system/Files.h"

#include <algorithm>
#include <sys/auxv.h>
#include <unistd.h>
#include <utility>

namespace pragmeter {
namespace {

/// The profile is kept even if nobody asked for it, so that the report can still be had.
void doWithoutReport(const Profile &profile, ProfileFile &file, bool saved,
                     const std::string &problem) {
  const std::string &directory = saved ? outputDirectory() : defaultDirectory();
  // A set-user-id program must not write where its caller chooses, and one that has changed its
  // root must not get the whole path made there.
  if (!saved && !directory.empty() && !getauxval(AT_SECURE) &&
      access(directory.substr(0, directory.rfind('/') + 1).c_str(), W_OK) == 0)
    saved = file.save(directory, writeProfile(profile));
  print(bareReport(profile), profile.process);
  warn("the full report cannot be made (" + problem + ")" +
       (saved ? "; the profile is kept: pragmeter report " + quotedForShell(directory) : ""));
}

} // namespace

std::string quotedForShell(const std::string &text) {
  if (std::ranges::all_of(text, [](char c) { return isPlainInFileName(c) || c == '/'; }))
    return text;
  std::string quoted = "'";
  for (const char character : text)
    quoted += character == '\'' ? "'\\''" : std::string(1, character);
  return quoted + "'";
}

bool hasProfile(const Board &board) {
  return (board.firstSite || !board.hasCollectors) &&
         (board.enteredRegion || (!board.life.forked && job().hasSeveralRanks()));
}

bool printsReports() {
  return settings().report != ReportTarget::Off && job().rank.value_or(0) == 0;
}

ProfileFile::ProfileFile(const Life &life) {
  const Process process = describeProcess(life);
  name = safeInFileName(process.run);
  if (name.starts_with('.') || name.starts_with('-'))
    name.front() = '_';
  name += (process.rank ? ".rank" + std::to_string(*process.rank) : "") + "." +
          safeInFileName(process.host) + "." + std::to_string(process.pid) + "." +
          safeInFileName({life.tag, sizeof life.tag - 1}) + std::string(profileSuffix);
}

bool ProfileFile::save(const std::string &directory, std::string_view text) {
  const int error = replaceFile(directory, name, text);
  if (error && !std::exchange(hasFailed, true))
    warn("cannot save the profile in " + directory + ": " + describeError(error) +
         "; set PRAGMETER_OUTPUT to a writable directory with free space");
  return !error;
}

void print(const std::string &report, const Process &process) {
  if (settings().report == ReportTarget::Stdout) {
    writeStandard(STDOUT_FILENO, report);
    return;
  }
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

void finish(const Profile &profile, ProfileFile &file) {
  const bool saved =
      !outputDirectory().empty() && file.save(outputDirectory(), writeProfile(profile));
  if (settings().debug) {
    warn("run " + profile.process.run + ", " + std::to_string(profile.threads.size()) +
         " thread(s), timed by " + (usesCycleCounter() ? "the cycle counter" : "the system clock"));
    for (const Event &event : profile.events)
      warn("asked to count " + event.name);
    if (saved)
      warn("saved " + outputDirectory() + "/" + file.name);
  }
  if (!printsReports())
    return;
  std::string problem;
  std::optional<std::string> made = reportOn(profile, {settings().summarises, saved}, problem);
  if (!made)
    return doWithoutReport(profile, file, saved, problem);
  std::string &report = *made;
  if (saved && job().hasSeveralRanks() && !profile.process.forked)
    report += "\nTo merge all ranks: pragmeter report " + quotedForShell(outputDirectory()) + "\n";
  if (saved && settings().traces && !profile.process.forked)
    report += "\nFor the timeline: pragmeter report --format=trace -o trace.json " +
              quotedForShell(outputDirectory()) + "\n";
  print(report, profile.process);
}

} // namespace pragmeter
