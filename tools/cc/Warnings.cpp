#include "tools/cc/Warnings.h"

#include "support/commands/Files.h"

#include <algorithm>
#include <sstream>
#include <utility>

namespace pragmeter {
namespace {

std::string contentsOf(const std::string &log) { return support::readFile(log).value_or(""); }

/// Reports such as those of -fopt-info are no warnings, and must be of the code that is kept.
bool hasWarning(const std::string &messages) {
  return messages.find("warning") != std::string::npos || messages.find("[-W") != std::string::npos;
}

/// The warnings that the source would draw only because the compiler passes over its directives.
/// These are taken from the rewritten text.
Words misledByDirectives(const Job &job) {
  Words names = job.hasDirectives ? Words{"unknown-pragmas"} : Words{};
  if (job.hasAmounts)
    for (const char *kind : {"variable", "const-variable", "but-set-variable", "parameter",
                             "but-set-parameter", "function", "local-typedefs", "macros"})
      names.push_back(std::string("unused-") + kind);
  return names;
}

/// Compiles the source for its messages alone, which go to `log`.
int compileOriginal(const Job &job, const Words &stage, const std::string &log) {
  Words flags = job.flags();
  // Their files belong to the rewritten code.
  std::erase_if(flags, [](const std::string &flag) {
    return flag.starts_with("-fprofile-use") || flag == "-fbranch-probabilities" ||
           (flag.starts_with("-fopt-info") && flag.find('=') != std::string::npos);
  });
  for (const std::string &name : misledByDirectives(job))
    flags.push_back("-Wno-" + name);
  if (job.line.has("-dumpdir"))
    flags = flags + Words{"-dumpdir", job.temporary("")};
  return job.runCompiler(flags + stage + job.input(), {.errors = log});
}

/// These are silent on preprocessed text.
bool warnsOfLayout(const Job &job) {
  const auto asksFor = [&](const std::string &name) {
    return (job.line.has("-Wall") || job.line.has("-W" + name) ||
            job.line.has("-Werror=" + name)) &&
           !job.line.has("-Wno-" + name);
  };
  if ((!asksFor("misleading-indentation") && !asksFor("multistatement-macros")) ||
      std::filesystem::exists(job.signOfPlainLayout()))
    return false;
  const std::string log = job.temporary("layout.log");
  return compileOriginal(job, {"-fsyntax-only"}, log) != 0 || hasWarning(contentsOf(log));
}

/// The warnings that have one of these names, each with the lines that quote its source.
std::string warningsNamed(const Words &names, const std::string &messages) {
  std::string kept;
  std::istringstream lines(messages);
  bool keeps = false;
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(' '))
      keeps = std::ranges::any_of(names, [&](const std::string &name) {
        return line.find("-W" + name) != std::string::npos ||
               line.find("-Werror=" + name) != std::string::npos;
      });
    kept += keeps ? line + '\n' : "";
  }
  return kept;
}

/// `ours` is what the rewritten text drew. Returns the status that the source deserves.
int showOwnWarnings(const Job &job, const std::string &ours) {
  const std::string log = job.temporary("original.log");
  const int status = compileOriginal(job, {"-S", "-o", job.temporary("original.s")}, log);
  const std::string taken = warningsNamed(misledByDirectives(job), ours);
  std::fputs(taken.c_str(), stderr);
  Job::show(log);
  return std::max<int>(status, taken.find("-Werror") != std::string::npos);
}

} // namespace

int compileWithOwnWarnings(Job &job, const Words &arguments, const std::string &log) {
  const int status = job.runCompiler(arguments, {.errors = log});
  const std::string ours = contentsOf(log);
  if (status == 0 && !hasWarning(ours) && !hasWarning(job.preprocessorMessages()) &&
      !warnsOfLayout(job)) {
    job.showWarnings(); // Such as the list of -H.
    return 0;
  }
  if (!std::exchange(job.hasShownWarnings, true))
    if (const int refusal = showOwnWarnings(job, ours)) {
      // Or make would take the output for up to date.
      if (status == 0)
        job.removeOutput();
      throw Failed{refusal};
    }
  support::writeFile(log, "");
  return status == 0 ? 0 : job.runCompiler(arguments + Words{"-w"}, {.errors = log});
}

} // namespace pragmeter
