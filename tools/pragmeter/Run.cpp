#include "report/runs/RunReport.h"
#include "report/text/TableReport.h"
#include "runtime/system/Environment.h"
#include "runtime/system/Files.h"
#include "support/InputError.h"
#include "support/commands/Terminal.h"
#include "tools/pragmeter/Commands.h"
#include "tools/pragmeter/RunGpu.h"
#include "tools/pragmeter/Subprocess.h"

#include <cerrno>
#include <ctime>
#include <filesystem>
#include <random>
#include <set>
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

/// The printed report does not hold a timeline, so its profiles must stay.
bool isTraced() { return isOn("PRAGMETER_TRACE", false); }

/// The user's directory, or a temporary one. That lies in the working directory, which the nodes
/// of a job share as they do not share /tmp.
class OutputDirectory {
public:
  explicit OutputDirectory(const std::string &chosen)
      : isTemporary(chosen.empty()), path(fs::absolute(!isTemporary ? chosen
                                                       : isTraced() ? "pragmeter-XXXXXX"
                                                                    : ".pragmeter-XXXXXX")) {
    std::error_code error;
    if (!isTemporary)
      fs::create_directories(path, error);
    else if (!::mkdtemp(path.data()))
      error.assign(errno, std::generic_category());
    if (!error && ::access(path.c_str(), W_OK | X_OK) != 0)
      error.assign(errno, std::generic_category());
    if (error)
      throw InputError("cannot keep profiles in " +
                       (isTemporary ? "the working directory" : chosen) + ": " + error.message() +
                       "; name a writable directory with -o");
    PathList files;
    findProfiles(path, files);
    for (size_t i = 0; i < files.size(); ++i)
      earlierFiles.insert(files[i]);
  }
  OutputDirectory(const OutputDirectory &) = delete;
  ~OutputDirectory() {
    std::error_code ignored;
    if (isTemporary && isTraced() && !fs::is_empty(path, ignored))
      complain("for the timeline: pragmeter report --format=trace -o trace.json " + path);
    else if (isTemporary)
      fs::remove_all(path, ignored);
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

  bool isTemporary;
  std::string path; ///< Absolute, since the command may change directory.

private:
  std::set<std::string> earlierFiles;
};

/// A script may launch several jobs, and each gets its own report.
std::string reportsOf(const OutputDirectory &directory, const std::string &id, bool ofGpu) {
  ProgressLine progress;
  RunIndex index(directory.newFiles(), std::ref(progress));
  if (!index.unreadable.empty() && index.runs.empty())
    throw InputError(summarise(index.unreadable));
  if (index.runs.empty() && ofGpu)
    throw InputError("the command left no profile: it did not start CUDA, there is no NVIDIA "
                     "driver, or it was killed before its first save");
  if (index.runs.empty())
    throw InputError("the command left no profile: it was not built with Pragmeter, entered no "
                     "region, or was killed before its first save");
  // Other jobs may be writing into the user's directory too.
  if (!directory.isTemporary && index.find(id))
    std::erase_if(index.runs, [&](const Run &run) { return run.id != id; });
  std::string text;
  for (const Run &run : index.runs) {
    text += text.empty() ? "" : "\n";
    text += tableReport(reportRun(index, run, Breakdown::None, std::ref(progress)));
  }
  return text;
}

void deliver(const std::string &report, const std::string &destination) {
  const ReportTarget target = reportTargetOf(destination);
  if (target != ReportTarget::Stderr) {
    const int error = target == ReportTarget::File ? writeFile(destination, report)
                                                   : writeAll(STDOUT_FILENO, report);
    if (!error)
      return;
    complain("cannot write the report to " + destination + ": " + describeError(error));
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
  OutputDirectory directory(options.output.empty() ? std::string(environment("PRAGMETER_OUTPUT"))
                                                   : options.output);
  const std::string destination(environment("PRAGMETER_REPORT"));
  std::string id = freshRunId();
  ::setenv("PRAGMETER_OUTPUT", directory.path.c_str(), 1);
  ::setenv("PRAGMETER_RUN_ID", id.c_str(), 1);
  ::setenv("PRAGMETER_REPORT", "off", 1);

  auto [started, status] = supervisor.run(command);
  try {
    if (started && reportTargetOf(destination) != ReportTarget::Off)
      deliver(reportsOf(directory, id, options.gpu), destination);
  } catch (const std::exception &error) {
    complain(error);
  }
  return status;
}

} // namespace pragmeter
