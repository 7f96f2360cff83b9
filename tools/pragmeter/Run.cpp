#include "report/explain/ExitReport.h"
#include "report/runs/RunReport.h"
#include "runtime/process/Launcher.h"
#include "runtime/system/Environment.h"
#include "runtime/system/Files.h"
#include "support/InputError.h"
#include "support/commands/Terminal.h"
#include "tools/pragmeter/Commands.h"
#include "tools/pragmeter/Keepers.h"
#include "tools/pragmeter/RunGpu.h"
#include "tools/pragmeter/RunPreload.h"
#include "tools/pragmeter/Subprocess.h"
#include "tools/pragmeter/SummarySetting.h"

#include <cerrno>
#include <ctime>
#include <filesystem>
#include <random>
#include <set>
#include <thread>
#include <unistd.h>

namespace pragmeter {
namespace {

namespace fs = std::filesystem;

bool isOn(const char *variable, bool byDefault) {
  bool on = byDefault;
  parseSwitch(environment(variable), on);
  return on;
}

std::string freshRunId() {
  std::time_t now = std::time(nullptr);
  char text[64];
  size_t length = std::strftime(text, sizeof text, "%Y%m%d-%H%M%S", std::localtime(&now));
  std::snprintf(text + length, sizeof text - length, "-%08x", std::random_device()());
  return text;
}

/// Each rank of a job may run this command. They share one run, unless each might launch a job.
Job jobOf(const std::string &program, const RunOptions &options) {
  if (options.preloads || namesPlainProgram(program))
    if (Job job = findJob(std::string(trimmed(environment("PRAGMETER_RUN_ID"))));
        job.hasSeveralRanks() && !job.childOfRank)
      return job;
  Job own;
  own.run = freshRunId();
  return own;
}

/// What a variable means, or else nothing, with the complaint that the runtime would make.
template <typename Parse> auto setting(const char *variable, Parse parse, const char *expected) {
  const std::string_view value = environment(variable);
  auto meaning = trimmed(value).empty() ? std::nullopt : parse(value);
  if (!meaning && !trimmed(value).empty())
    complain(describeIgnored(variable, value, expected));
  return meaning;
}

/// The user's choice, if any; "" to keep no profiles.
std::optional<std::string> chosenDirectory(const RunOptions &options) {
  if (options.output.empty())
    return setting("PRAGMETER_OUTPUT", outputDirectoryOf, expectedOutput);
  // A variable may be taken for a switch, but -o $i is a name.
  if (options.output == "0" || options.output == "1")
    return options.output;
  if (std::optional<std::string> directory = outputDirectoryOf(options.output))
    return directory;
  throw InputError("-o " + options.output + ": expected " + expectedOutput);
}

/// The user's directory, or else one of our own. That lies in the working directory, which the
/// nodes of a job share as they do not share /tmp.
class OutputDirectory {
public:
  OutputDirectory(const std::optional<std::string> &chosen, const Job &job)
      : isOurs(chosen.value_or("").empty()), keeps(chosen != ""),
        isTended(job.rank.value_or(0) == 0),
        name(isOurs ? (keeps ? "pragmeter-" : ".pragmeter-") + safeInFileName(job.run)
                    : chosen.value_or("")),
        path(fs::absolute(name)) {
    std::error_code error;
    fs::create_directories(path, error);
    if (!error && ::access(path.c_str(), W_OK | X_OK) != 0)
      error.assign(errno, std::generic_category());
    if (error)
      throw InputError("cannot keep profiles in " + (isOurs ? "the working directory" : name) +
                       ": " + error.message() + "; name a writable directory with -o");
    PathList files;
    if (!job.rank) // Other ranks may be ahead.
      findProfiles(path, files);
    for (size_t i = 0; i < files.size(); ++i)
      earlierFiles.insert(files[i]);
  }
  OutputDirectory(const OutputDirectory &) = delete;
  ~OutputDirectory() {
    if (!isTended)
      return;
    std::error_code ignored;
    if (!keeps)
      fs::remove_all(path, ignored);
    else if (isOurs && ::rmdir(path.c_str()) != 0 && errno != ENOENT)
      complain("the profiles are in " + name +
               (isOn("PRAGMETER_TRACE", false)
                    ? "; for the timeline: pragmeter report --format=trace -o trace.json "
                    : "; for verdicts: pragmeter report --explain ") +
               name);
  }

  PathList newFiles() const {
    PathList all;
    findProfiles(path, all);
    PathList added;
    for (size_t i = 0; i < all.size(); ++i)
      if (std::string file = all[i]; !earlierFiles.contains(file))
        added.add(path + "/", std::string_view(file).substr(file.rfind('/') + 1));
    return added;
  }

  bool isOurs, keeps;
  bool isTended; ///< Rank 0 does that for all.
  std::string name;
  std::string path; ///< Absolute, since the command may change directory.

private:
  std::set<std::string> earlierFiles;
};

/// On rank 0. The other ranks end at about the same time, unless one has failed or is not measured.
void awaitRanks(const OutputDirectory &directory, const Job &job, std::chrono::seconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  const Progress silent = [](std::string_view, size_t, size_t) {};
  for (std::chrono::milliseconds pause(5); std::chrono::steady_clock::now() < deadline;
       pause += pause / 2) {
    if (PathList files = directory.newFiles(); files.size() >= job.size.value_or(1)) {
      const RunIndex index(std::move(files), silent);
      if (const Run *run = index.find(job.run);
          run && reportRun(index, *run, Breakdown::None, silent).complete)
        return;
    }
    std::this_thread::sleep_for(pause);
  }
}

/// A script may launch several jobs, and each gets its own report.
std::string reportsOf(const OutputDirectory &directory, const std::string &id,
                      const std::vector<std::string> &command, const RunOptions &options) {
  ProgressLine progress;
  RunIndex index(directory.newFiles(), std::ref(progress));
  if (!index.unreadable.empty() && index.runs.empty())
    throw InputError(summarise(index.unreadable));
  if (index.runs.empty() && options.preloads)
    throw InputError("the command left no profile: " + whyPreloadingFailed(command));
  if (index.runs.empty() && options.gpu)
    throw InputError("the command left no profile: it did not start CUDA, there is no NVIDIA "
                     "driver, or it was killed before its first save");
  if (index.runs.empty())
    throw InputError("the command left no profile: it was not built with Pragmeter, entered no "
                     "region, or was killed before its first save");
  // Other jobs may be writing into the user's directory too.
  if (!directory.isOurs && index.find(id))
    std::erase_if(index.runs, [&](const Run &run) { return run.id != id; });
  std::string text;
  for (const Run &run : index.runs) {
    text += text.empty() ? "" : "\n";
    const Report report = reportRun(index, run, Breakdown::None, std::ref(progress));
    // With one region, the tables of samples say the most.
    text += options.preloads && isSmall(report)
                ? fullReport(report, {}, {summarySetting().value_or(true)})
                : briefReport(report, {summarySetting(), directory.keeps});
  }
  return text;
}

void deliver(const std::string &report, ReportTarget target, const std::string &file) {
  if (target != ReportTarget::Stderr) {
    const int error = target == ReportTarget::Stdout ? writeAll(STDOUT_FILENO, report) : 0;
    const std::string problem = target == ReportTarget::File ? writeReport(file, report)
                                : error                      ? describeError(error)
                                                             : "";
    if (problem.empty())
      return;
    complain("cannot write the report to " + (target == ReportTarget::File ? file : "stdout") +
             ": " + problem);
  }
  writeAll(STDERR_FILENO, report);
}

} // namespace

int runCommand(const std::vector<std::string> &command, const RunOptions &options) {
  if (command.empty())
    throw InputError("no command to run; for example: pragmeter run -- ./a.out");
  Supervisor supervisor;
  if (!isOn("PRAGMETER", true))
    return supervisor.run(command).status;

  if (options.gpu)
    injectIntoCuda();
  if (options.preloads)
    preloadRuntime(command);
  const Job job = jobOf(command.front(), options);
  const std::string &id = job.run;
  const OutputDirectory directory(chosenDirectory(options), job);
  if (directory.isTended && !job.note.empty())
    complain(job.note);
  const ReportTarget target =
      setting("PRAGMETER_REPORT", reportTargetOf, expectedReport).value_or(ReportTarget::Stderr);
  const std::string file = pathOf(environment("PRAGMETER_REPORT")).value_or("");
  ::setenv("PRAGMETER_OUTPUT", directory.path.c_str(), 1);
  ::setenv("PRAGMETER_RUN_ID", id.c_str(), 1);
  ::setenv("PRAGMETER_REPORT", "off", 1);

  auto [started, status] = supervisor.run(command);
  if (target != ReportTarget::File)
    fitTablesTo(target == ReportTarget::Stdout ? STDOUT_FILENO : STDERR_FILENO);
  awaitKeepers(id);
  try {
    if (started && job.rank == 0U && directory.newFiles().size())
      awaitRanks(directory, job, std::chrono::seconds(status ? 1 : 10));
    if (started && directory.isTended && target != ReportTarget::Off)
      deliver(reportsOf(directory, id, command, options), target, file);
  } catch (const std::exception &error) {
    complain(error);
  }
  return status;
}

} // namespace pragmeter
