#include "report/text/TableReport.h"
#include "runtime/system/Environment.h"
#include "support/InputError.h"
#include "support/commands/Prefix.h"
#include "support/commands/Terminal.h"
#include "tools/pragmeter/Commands.h"
#include "tools/pragmeter/Subprocess.h"

#include <CLI/CLI.hpp>
#include <cerrno>
#include <climits>
#include <cstring>
#include <functional>
#include <memory>
#include <optional>

namespace pragmeter {
namespace {

/// Removes what follows "--", or else all from the first word that is no option of `run`.
std::vector<std::string> takeCommand(std::vector<std::string> &arguments) {
  auto word = arguments.begin() + 1;
  for (; word != arguments.end() && word->starts_with('-') && *word != "--"; ++word)
    if ((*word == "-o" || *word == "--output") && word + 1 != arguments.end())
      ++word;
  std::vector command(word != arguments.end() && *word == "--" ? word + 1 : word, arguments.end());
  arguments.erase(word, arguments.end());
  return command;
}

class CommandLine {
public:
  CommandLine() {
    app.set_version_flag("--version", "pragmeter " PRAGMETER_VERSION);
    app.require_subcommand(0, 1);
  }

  /// Returns the subcommand, for its options to be added.
  CLI::App &add(const char *name, const char *summary, std::function<int()> action) {
    CLI::App &subcommand = declare(name, summary);
    subcommand.callback([this, action = std::move(action)] { chosen = action; });
    return subcommand;
  }

  /// A subcommand that is a program of its own, `pragmeter-NAME`, and reads its own arguments.
  void addProgram(const char *name, const char *summary) {
    declare(name, summary);
    programs.emplace_back(name);
  }

  int run(std::vector<std::string> arguments) {
    if (!arguments.empty() && std::ranges::find(programs, arguments.front()) != programs.end()) {
      arguments.front() = (installPrefix() / "bin" / ("pragmeter-" + arguments.front())).string();
      becomeProgram(arguments);
    }
    // CLI11 would reinterpret the words of another command, so it never sees them.
    if (!arguments.empty() && arguments.front() == "run")
      command = takeCommand(arguments);
    if (const auto dashes = std::ranges::find(arguments, "--");
        dashes != arguments.end() &&
        (arguments.front() == "rewrite" || arguments.front() == "check")) {
      command.assign(dashes + 1, arguments.end());
      arguments.erase(dashes, arguments.end());
    }
    try {
      app.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::Success &request) {
      return app.exit(request);
    } catch (const CLI::ParseError &error) {
      std::vector<CLI::App *> given = app.get_subcommands();
      if (given.empty() && !arguments.front().starts_with('-'))
        throw InputError("there is no command '" + arguments.front() + "'; use " + names);
      throw InputError(std::string(error.what()) + "; see 'pragmeter " +
                       (given.empty() ? "" : given.front()->get_name() + " ") + "--help'");
    }
    if (chosen)
      return chosen();
    std::fputs(app.help().c_str(), stderr);
    return badInputStatus;
  }

  std::vector<std::string> command; ///< For `run` to run, or the flags for `rewrite`.

private:
  CLI::App &declare(const char *name, const char *summary) {
    names += (names.empty() ? "one of " : ", ") + std::string(name);
    return *app.add_subcommand(name, summary);
  }

  std::string names;
  std::vector<std::string> programs;
  CLI::App app{"Measures the regions that '#pragma meter' marks.", "pragmeter"};
  std::function<int()> chosen;
};

std::string homeExpanded(const std::string &path) { return withHome(path); }

/// An option with one value, which the help calls `form`.
CLI::Option *addValue(CLI::App &command, const char *name, const char *form, auto &value,
                      const char *help) {
  CLI::Option *option =
      command.add_option(name, value, help)->type_name(form)->allow_extra_args(false);
  // A shell leaves the ~ of --output=~/x alone.
  const std::string_view kind = form;
  return kind == "FILE" || kind == "DIR" ? option->transform(homeExpanded) : option;
}

void addRun(CommandLine &line) {
  auto options = std::make_shared<RunOptions>();
  CLI::App &run = line.add("run", "Run a command, and report on all its processes together",
                           [&line, options] { return runCommand(line.command, *options); });
  addValue(run, "-o,--output", "DIR", options->output,
           "Keep the profiles here, and not in pragmeter-RUN");
  run.add_flag("--gpu", options->gpu, "Record the CUDA kernels of a program that was not rebuilt");
  run.add_flag("--preload", options->preloads, "Measure a program that was not rebuilt");
  run.footer("The command comes last: pragmeter run -- mpirun -n 4 ./jacobi");
}

void addColumnOptions(CLI::App &command, std::string &columns, std::vector<std::string> &metrics) {
  addValue(command, "--columns", "LIST", columns,
           "Show these metrics, such as calls,seconds,flops");
  addValue(command, "--metric", "NAME=EXPR", metrics,
           "Define one, such as ipc=PAPI_TOT_INS/PAPI_TOT_CYC");
}

void addReport(CommandLine &line) {
  auto options = std::make_shared<ReportOptions>();
  CLI::App &report = line.add("report", "Merge the profiles of a run, and print them",
                              [options] { return reportCommand(*options); });
  report.add_option("PATH", options->paths, "Profiles, or directories of them")
      ->required()
      ->transform(homeExpanded);
  report.add_option("--format", options->format, "What to print; by default, tables")
      ->check(CLI::IsMember(reportFormats()));
  addValue(report, "-o,--output", "FILE", options->output, "Write to this file");
  report.add_flag("--flat", options->flat, "One line for each site, over all its call paths");
  addValue(report, "--sort", "METRIC", options->sort, "The largest first, or by 'name'");
  addValue(report, "--top", "N", options->top, "Only the first N regions, and those around them")
      ->check(CLI::Range(1, INT_MAX).description(""));
  addColumnOptions(report, options->columns, options->metrics);
  report.add_option("--by", options->by, "Also give the figures of each one of these")
      ->check(CLI::IsMember(
          std::vector<std::string>(std::begin(breakdownNames), std::end(breakdownNames))));
  addValue(report, "--run", "ID", options->run, "Which of several runs; by default the newest");
  report.add_flag("--explain", options->explain, "Say what limits each region that matters");
  report.add_flag("--summary", options->summarises,
                  "Only where the time went, why, and what to change");
  report.add_flag("--mpi", options->showsMpi, "Only efficiencies, MPI calls, sizes and partners");
  report.add_flag("--suggest-filter", options->suggestsFilter,
                  "Print a filter that leaves out the automatic regions that are too small");
  report.add_flag("--all", options->showsAll, "Show every automatic region, and fold none");
  addValue(report, "--tables", "LIST", options->tables, "Add these tables to a large report's tree")
      ->delimiter(',')
      ->check(CLI::IsMember(tableNames()));
  addValue(report, "--peaks", "FILE", options->peaks, "Take the ceilings from this file");
}

void addDiff(CommandLine &line) {
  auto options = std::make_shared<DiffOptions>();
  CLI::App &diff = line.add("diff", "Compare two builds' profiles, and fail on a regression",
                            [options] { return diffCommand(*options); });
  diff.add_option("OLD", options->before, "A profile, or a directory of one run or several")
      ->required();
  diff.add_option("NEW", options->after, "Likewise")->required();
  addValue(diff, "--fail-if", "GATE", options->gates,
           "Exit 1 if so, as in 'flops>+1%' or 'seconds>+5% in sweep'; repeatable");
  addColumnOptions(diff, options->columns, options->metrics);
  diff.add_flag("--flat", options->flat, "Compare sites, whatever their call paths");
  addValue(diff, "-o,--output", "FILE", options->output, "Write to this file");
}

void addScale(CommandLine &line) {
  auto options = std::make_shared<ScaleOptions>();
  CLI::App &scale = line.add("scale", "Compare runs of different sizes, and say what stops scaling",
                             [options] { return scaleCommand(*options); });
  scale.add_option("PATH", options->paths, "Directories of one run or several, or profiles")
      ->required()
      ->transform(homeExpanded);
  scale.add_option("--format", options->format, "What to print; by default, as -o's suffix says")
      ->check(CLI::IsMember(scaleFormats()));
  addValue(scale, "-o,--output", "FILE", options->output, "Write to this file");
  addValue(scale, "--region", "NAME", options->region, "Go by its time, and not the whole run's");
  scale.add_flag("--strong", options->strong, "All runs solve the same problem")
      ->excludes(scale.add_flag("--weak", options->weak, "The problem grows with the cores"));
}

void addPeaks(CommandLine &line) {
  auto options = std::make_shared<PeaksOptions>();
  CLI::App &peaks = line.add("peaks", "Measure this machine's ceilings, for rooflines and verdicts",
                             [options] { return peaksCommand(*options); });
  peaks.add_flag("--again", options->again, "Measure even if they are known");
  addValue(peaks, "-o,--output", "FILE", options->output,
           "Keep them here, and not in the user's cache");
}

void addCheck(CommandLine &line) {
  auto options = std::make_shared<RewriteOptions>();
  CLI::App &check =
      line.add("check", "Find FP64 arithmetic in FP32 code, without running it", [&line, options] {
        options->flags = line.command;
        options->checksOnly = true;
        return rewriteCommand(*options);
      });
  check.add_option("FILE", options->file, "C, C++ or CUDA")->required();
  addValue(check, "-p", "DIR", options->database, "Take the flags from compile_commands.json here");
  check.footer("The compiler's flags come last: pragmeter check flux.cu -- -Iinclude");
}

void addDoctor(CommandLine &line) {
  auto events = std::make_shared<std::vector<std::string>>();
  auto chip = std::make_shared<std::optional<std::string>>();
  CLI::App &doctor =
      line.add("doctor", "Show which counters work here, by counting with each", [events, chip] {
        return *chip ? doctorGpuCommand(**chip, *events) : doctorCommand(*events);
      });
  doctor.add_option("EVENT", *events, "Events or groups that must count together; else exit 1");
  addValue(doctor, "--gpu-chip", "CHIP", *chip,
           "Check GPU metrics for a chip such as GH100, and count passes; needs no GPU");
}

void addMigrate(CommandLine &line) {
  auto options = std::make_shared<MigrateOptions>();
  CLI::App &migrate =
      line.add("migrate", "Turn papi-wrap calls into directives, and print the diff",
               [options] { return migrateCommand(*options); });
  migrate.add_option("FILE", options->files, "All the sources that use papi-wrap")->required();
  migrate.add_flag("-i,--in-place", options->inPlace, "Edit the files instead");
}

void addRewrite(CommandLine &line) {
  auto options = std::make_shared<RewriteOptions>();
  CLI::App &rewrite = line.add(
      "rewrite", "Print a source file with its directives turned into calls", [&line, options] {
        options->flags = line.command;
        return rewriteCommand(*options);
      });
  rewrite.add_option("FILE", options->file, "C, C++ or Fortran")->required();
  addValue(rewrite, "-o,--output", "FILE", options->output, "Write to this file");
  addValue(rewrite, "-p", "DIR", options->database,
           "Take the flags from compile_commands.json here");
  addValue(rewrite, "--preprocessed", "FILE", options->preprocessed,
           "Rewrite this output of your compiler's -E -dD for FILE, headers included");
  addValue(rewrite, "--auto", "KINDS", options->kinds,
           "Measure these with no directive: functions,loops,mpi");
  addValue(rewrite, "--loop-depth", "N", options->loopDepth,
           "With --auto, measure loops nested up to this deep");
  addValue(rewrite, "--filter", "FILE", options->filter,
           "With --auto, include and exclude by name and file");
  rewrite.add_flag("--list-skipped", options->listsSkipped,
                   "With --auto, say which sites are left out, and why");
  rewrite.footer("The compiler's flags come last: pragmeter rewrite jacobi.F90 -- -fopenmp -DN=8");
}

int dispatch(int argc, char **argv) {
  CommandLine line;
  line.add("flags", "Print the Clang flag that builds a measured program", flagsCommand);
  addRun(line);
  addReport(line);
  addDiff(line);
  addScale(line);
  addPeaks(line);
  addCheck(line);
  addDoctor(line);
  addMigrate(line);
  addRewrite(line);
  line.addProgram("kernel", "Check and time one kernel alone");

  int status = line.run({argv + 1, argv + argc});
  if (std::fflush(stdout) != 0 || std::ferror(stdout))
    throw InputError(std::string("cannot write the output: ") + std::strerror(errno));
  return status;
}

} // namespace
} // namespace pragmeter

int main(int argc, char **argv) {
  try {
    return pragmeter::dispatch(argc, argv);
  } catch (const std::exception &error) {
    pragmeter::complain(error);
    return pragmeter::badInputStatus;
  }
}
