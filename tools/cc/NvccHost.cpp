// pragmeter-cc as nvcc's host compiler.
#include "rewrite/Announcement.h"
#include "rewrite/RewriterStatus.h"
#include "support/commands/Files.h"
#include "support/commands/Scratch.h"
#include "support/commands/Strings.h"
#include "tools/cc/Build.h"
#include "tools/cc/Job.h"
#include "tools/cc/Nvcc.h"
#include "tools/cc/Sites.h"

#include <algorithm>
#include <sstream>

namespace pragmeter {
namespace {

namespace fs = std::filesystem;

/// Whether nvcc wrote the source, from text that has been instrumented already or has no sites.
bool isGenerated(const Argument *source) {
  return source->name().ends_with(".cudafe1.cpp") || source->name().ends_with("/link.stub");
}

/// nvcc tells its host compiler its release.
std::string nvccNameAndRelease(const CommandLine &line) {
  std::string text = "nvcc";
  for (const std::string part : {"MAJOR", "MINOR", "BUILD"})
    for (const Argument &argument : line.arguments)
      if (std::string_view rest = argument.name();
          support::consume(rest, "-D__CUDACC_VER_" + part + "__="))
        text += (part == "MAJOR" ? ' ' : '.') +
                std::to_string(support::consumeNumber(rest).value_or(0));
  return text;
}

/// Replaces the host side's preprocessed text. Returns false if that is left as it was.
bool rewriteHostSide(const Job &job, const NvccRun &shared) {
  // The text itself cannot have them: nvcc would expand the macros again.
  const std::string macros = job.temporary("macros");
  const Words flags = job.flags();
  Words alone;
  for (auto flag = flags.begin(); flag != flags.end(); ++flag)
    if (*flag == "-include" && flag + 1 != flags.end())
      ++flag;
    else
      alone.push_back(*flag);
  job.runCompiler(alone + Words{"-E", "-dD", "-x", "c++", "/dev/null"},
                  {.output = macros, .errors = "/dev/null"});

  const std::string text = job.line.output(), rewritten = job.temporary("rewritten");
  const Ending ending = job.runRewriter(
      {"-o", rewritten, "--preprocessed=" + text, "--macros=" + macros}, flags + Words{"-x", "cu"});
  const bool isDone = ending.status == RewriterStatus::done;
  support::appendToFile(ending.status == RewriterStatus::badDirective ? shared.errors()
                                                                      : shared.warnings(),
                        job.rewriterMessages(ending));
  if (isDone)
    support::writeFile(text, support::readFile(rewritten).value_or(""));
  return isDone;
}

int preprocessCuda(const Toolchain &toolchain, const CommandLine &line, const NvccRun &shared,
                   const Words &unmeasured) {
  deferSignals();
  if (const int status = run(toolchain.command + line.given + toolchain.compileFlags(Language::C)))
    return status;
  const Argument &source = *line.sources().front();
  std::string text = support::readFile(line.output()).value_or("");
  const bool isDeviceSide = line.hasPrefix("-D__CUDA_ARCH__=");
  const bool isUnmeasured = matchesAny(unmeasured, source.name());
  // nvcc would warn of them, as unknown.
  const Words directives = blankDirectives(text);
  if (!isUnmeasured) {
    std::string places;
    for (const std::string &place : directives)
      places += place + '\n';
    support::appendToFile(shared.directives(isDeviceSide), places);
  }

  const bool isMeasured = !isDeviceSide && !isUnmeasured;
  if (isMeasured && (!directives.empty() || toolchain.features.automatic.any() ||
                     mayHaveAutomaticSite(text, line))) {
    const Scratch scratch;
    Job job(toolchain, line, source, scratch.path());
    job.nvcc = nvccNameAndRelease(line);
    job.nvccFlags = splitResponseFile(support::readFile(shared.deviceFlags()).value_or(""));
    if (rewriteHostSide(job, shared))
      return 0;
  }
  if (!directives.empty())
    support::writeFile(line.output(), text);
  if (isMeasured)
    support::appendToFile(line.output(), cudaAnnouncement);
  return 0;
}

} // namespace

std::optional<int> serveNvcc(const fs::path &program, const Words &arguments) {
  const char *directory = std::getenv(NvccRun::variable);
  if (!directory || program.parent_path() != NvccRun{directory}.standIns())
    return std::nullopt;
  const NvccRun shared{directory};
  std::istringstream settings(support::readFile(shared.settings()).value_or(""));
  std::string hostDirectory;
  std::getline(settings, hostDirectory, '\0');
  Words unmeasured;
  Features features;
  for (std::string option; std::getline(settings, option, '\0');)
    if (!features.readAutomatic(option))
      unmeasured.push_back(option.substr(option.find('=') + 1));

  const Words host = {hostDirectory / program.filename()};
  const CommandLine line(arguments);
  const bool compilesGenerated = std::ranges::any_of(line.sources(), isGenerated);
  if (compilesGenerated && fs::exists(shared.errors())) {
    support::writeFile(shared.stopped(), "");
    return 1;
  }
  const bool probes = line.has("-E") && !line.has("-D__NVCC__");
  if (compilesGenerated || probes)
    become(host + arguments);

  const Toolchain toolchain(host, line, features);
  toolchain.refuseIfUnknown();
  if (line.has("-E") && line.has("-D__CUDACC__") && line.sources().size() == 1 &&
      !line.output().empty())
    return preprocessCuda(toolchain, line, shared, unmeasured);
  return build(toolchain, line, unmeasured);
}

} // namespace pragmeter
