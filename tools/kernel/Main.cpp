// pragmeter kernel: checks and times one kernel alone.
//
//   Options + Signature -> Settings -> Plan, for each run -> Sources -> Programs
#include "support/InputError.h"
#include "support/commands/Prefix.h"
#include "support/commands/Terminal.h"
#include "support/commands/Wrappers.h"
#include "tools/kernel/Programs.h"
#include "tools/kernel/Summary.h"

#include <cstring>
#include <fmt/format.h>

namespace pragmeter::kernel {
namespace {

constexpr int failedStatus = 1;

/// The programs explain their own failures, unless they are killed.
int runProgram(const std::string &program) {
  std::fflush(stdout);
  const int status = run({program});
  if (status > 128)
    complain(fmt::format("the kernel's program was ended by signal {} ({})", status - 128,
                         ::strsignal(status - 128)));
  return status == 0 || status == badInputStatus ? status : failedStatus;
}

int check(const Experiment &experiment, const std::string &program) {
  std::puts("");
  const int status = runProgram(program);
  if (status == failedStatus && experiment.wasShrunk)
    complain("the check made its sizes smaller; if those do not suit the kernel, give others "
             "with --check-set");
  return status;
}

int time(const Experiment &experiment, const BuildDirectory &directory,
         const std::string &program) {
  const Options &options = experiment.options;
  const std::string profiles = options.output.empty() ? directory.path("profile") : options.output;
  ::unsetenv("PRAGMETER");
  ::setenv("PRAGMETER_OUTPUT", profiles.c_str(), 1);
  ::setenv("PRAGMETER_REPORT", "off", 1);
  ::setenv("PRAGMETER_FLUSH", "0", 1); // No thread of ours wakes up beside the kernel.
  if (const int status = runProgram(program))
    return status;
  std::puts("");
  std::fflush(stdout);
  Words report = {installPrefix() / "bin" / "pragmeter", "report"};
  if (options.explain)
    report.emplace_back("--explain");
  if (experiment.kernel.entry)
    report.emplace_back("--by=kernel");
  return run(report + Words{"--", profiles});
}

int buildAndRun(const Experiment &experiment, const BuildDirectory &directory) {
  const std::string &only = experiment.options.only;
  Programs programs(experiment, directory);
  const std::string checker = only == "time" ? "" : programs.buildCheck();
  const std::string timer = only == "check" ? "" : programs.buildTime();
  if (!directory.kept.empty())
    fmt::print("\nThe programs, their source and build.sh are in {}\n", directory.kept);
  if (!programs.canRun) {
    fmt::print("\nThere is no GPU here, so {} was built, but neither checked nor timed\n",
               experiment.kernel.name);
    return 0;
  }
  // The time of a wrong kernel means nothing.
  if (const int status = checker.empty() ? 0 : check(experiment, checker))
    return status;
  return timer.empty() ? 0 : time(experiment, directory, timer);
}

int command(const Words &arguments) {
  const std::optional<Options> options = parseOptions(arguments);
  if (!options)
    return 0;
  // We choose what is measured in our programs.
  dropWrappersFromPath();
  unsetenv("PRAGMETER_CC_OPTIONS");
  const Experiment experiment(*options);
  deferSignals();
  const BuildDirectory directory(*options);
  std::fputs(summarise(experiment).c_str(), stdout);
  std::fflush(stdout);
  return buildAndRun(experiment, directory);
}

} // namespace
} // namespace pragmeter::kernel

int main(int argc, char **argv) {
  using namespace pragmeter;
  try {
    return kernel::command({argv + 1, argv + argc});
  } catch (const Interrupted &interrupted) {
    dieBy(interrupted.signal);
  } catch (const StartFailure &failure) {
    complain(failure.message);
  } catch (const std::exception &error) {
    complain(error);
  }
  return badInputStatus;
}
