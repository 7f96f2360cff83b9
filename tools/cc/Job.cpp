#include "tools/cc/Job.h"

#include "rewrite/RewriterStatus.h"
#include "sites/directive/BuildRecord.h"
#include "support/commands/Files.h"

#include <unistd.h>

namespace pragmeter {
namespace {

namespace fs = std::filesystem;
using Kind = Argument::Kind;

// The second limit is for a parser that waits.
constexpr unsigned parserGigabytes = 4;
constexpr Limits parserLimits{.processorSeconds = 60,
                              .elapsedSeconds = 600,
                              .residentBytes = size_t{parserGigabytes} * 1'000'000'000};

std::string whyUnread(Ending ending) {
  if (ending.passed == Ending::Limit::Memory)
    return "was stopped at its limit of " + std::to_string(parserGigabytes) + " GB";
  if (ending.passed == Ending::Limit::Time)
    return "was stopped at its limit of " + std::to_string(parserLimits.processorSeconds) +
           " s of processor time, or " + std::to_string(parserLimits.elapsedSeconds) + " s in all";
  if (ending.status == RewriterStatus::unparsed)
    return "cannot read it (above)";
  return "failed with status " + std::to_string(ending.status);
}

/// A compiler whose messages we collect no longer sees the terminal.
Words colourFlags(const Toolchain &toolchain, const CommandLine &line) {
  const char *terminal = std::getenv("TERM");
  if (!isatty(STDERR_FILENO) || !terminal || terminal == std::string_view("dumb") ||
      line.hasPrefix("-fdiagnostics-") || line.hasPrefix("-fno-diagnostics-color") ||
      line.has("-fno-color-diagnostics"))
    return {};
  return {toolchain.family == Family::Gnu ? "-fdiagnostics-color=always" : "-fcolor-diagnostics"};
}

} // namespace

Job::Job(const Toolchain &toolchain, const CommandLine &line, const Argument &source,
         fs::path scratch)
    : toolchain(toolchain), line(line), source(source),
      choosesSites(toolchain.features.automatic.any()), directory(std::move(scratch)),
      readable(source.name()) {
  fs::create_directories(directory / "source");
  if (source.isStandardInput()) {
    readable = temporary("stdin");
    support::writeFile(readable, support::readFile("/dev/stdin").value_or(""));
  }
}

std::string Job::namesake(const std::string &suffix) const {
  return directory / "source" / (fs::path(source.name()).stem().native() + suffix);
}

Words Job::flags() const {
  return line.without({Kind::Input, Kind::Output, Kind::Stage, Kind::LanguageName, Kind::Linker,
                       Kind::Dependencies, Kind::SaveTemporaries}) +
         toolchain.compileFlags(source.language);
}

Words Job::flagsAfterPreprocessing() const {
  return line.without({Kind::Input, Kind::Output, Kind::Stage, Kind::LanguageName, Kind::Linker,
                       Kind::Dependencies, Kind::Preprocessor}) +
         toolchain.compileFlags(source.language);
}

Words Job::input() const {
  return source.languageName.empty() ? source.words
                                     : Words{"-x", source.languageName, source.name()};
}

Words Job::dependencyFlags() const {
  Words words = line.only(Kind::Dependencies);
  if (!line.has("-MD") && !line.has("-MMD"))
    return words;
  const std::string output = line.output(), stem = fs::path(source.name()).stem();
  if (!line.hasPrefix("-MF"))
    words =
        words + Words{"-MF", output.empty() ? stem + ".d"
                                            : fs::path(output).replace_extension(".d").native()};
  if (!line.hasPrefix("-MT") && !line.hasPrefix("-MQ") && !output.empty())
    words = words + Words{"-MQ", output};
  return words;
}

int Job::runCompiler(const Words &arguments, Streams streams) const {
  if (source.isStandardInput())
    streams.input = readable;
  // Each step is given flags that only another step uses.
  Words extra = toolchain.family == Family::Gnu ? Words{} : Words{"-Qunused-arguments"};
  if (!streams.errors.empty())
    extra = extra + colourFlags(toolchain, line);
  return run(toolchain.command + fitted(extra + arguments, temporary("arguments")), streams);
}

std::string Job::preprocess(const Words &arguments, const std::string &output) const {
  const Streams streams{.output = output, .errors = temporary("preprocessor.log")};
  if (runCompiler(arguments + Words{"-E"}, streams) != 0) {
    letCompilerSpeak();
    // With -E alone, gcc ignores the `#pragma GCC diagnostic` that excuses a warning.
    if (runCompiler(arguments + Words{"-E", "-w"}, streams) != 0) {
      showWarnings();
      giveUp("the compiler cannot preprocess it on its own (above), so its directives cannot be "
             "found");
    }
  }
  return support::readFile(output).value_or("");
}

std::string Job::preprocessorMessages() const {
  return support::readFile(temporary("preprocessor.log")).value_or("");
}

void Job::letCompilerSpeak() const {
  const std::string log = temporary("plain.log");
  Words check = {"-fsyntax-only"};
  if (source.language != Language::Fortran)
    check.emplace_back("-Wno-unknown-pragmas");
  if (const int status = runCompiler(flags() + check + input(), {.errors = log})) {
    show(log);
    throw Failed{status};
  }
}

int Job::rewriteAndReport(const Words &options, const Words &compilerFlags) const {
  const Ending ending = runRewriter(options, compilerFlags);
  const std::string messages = rewriterMessages(ending);
  // Ours would mislead if the source is wrong.
  if (ending.status != RewriterStatus::done || messages.find("warning: ") != std::string::npos)
    letCompilerSpeak();
  std::fputs(messages.c_str(), stderr);
  return ending.status;
}

void Job::rewrite(const Words &options, const Words &compilerFlags) const {
  const int status = rewriteAndReport(options, compilerFlags);
  if (status == RewriterStatus::badDirective)
    throw Failed{1};
  if (status != RewriterStatus::done)
    throw Unread{};
}

bool Job::tryRewriting(const Words &options, const Words &compilerFlags) const {
  return rewriteAndReport(options, compilerFlags) == RewriterStatus::done;
}

std::string Job::describeBuild() const {
  const bool isFortran = source.language == Language::Fortran;
  const std::string compiler = toolchain.nameAndRelease(isFortran);
  std::string text = buildRecord(
      nvcc.empty() ? compiler : nvcc + " with " + compiler,
      toolchain.flagsReceived(flagsAfterPreprocessing(), isFortran, temporary("arguments")));
  for (const std::string &flag : nvccFlags)
    text += ' ' + flag;
  return text;
}

Ending Job::runRewriter(const Words &options, const Words &compilerFlags) const {
  Words command = {toolchain.rewriter(source.language), readable, "--build=" + describeBuild()};
  if (toolchain.features.countsWork)
    command.emplace_back("--work");
  for (const std::string &option : choosesSites ? toolchain.features.automaticOptions : Words{})
    command.push_back("--" + option);
  const auto attempt = [&](const Words &more) {
    return runWithin(parserLimits, command + options + more + Words{"--"} + compilerFlags,
                     {.errors = temporary("rewriter.log")});
  };
  const Ending ending = attempt({});
  // Clang is most apt to hang or crash in OpenMP, whose words alone can tell the sites.
  const bool mayBeOpenMP = ending.status > RewriterStatus::unparsed &&
                           source.language != Language::Fortran && line.hasPrefix("-fopenmp");
  return mayBeOpenMP ? attempt({"--hide-openmp"}) : ending;
}

std::string Job::rewriterMessages(Ending ending) const {
  std::string said = support::readFile(temporary("rewriter.log")).value_or("");
  if (ending.status == RewriterStatus::done || ending.status == RewriterStatus::badDirective)
    return said;
  return said + "pragmeter-cc: warning: " + writtenFile(source) +
         " is built with no regions: Pragmeter's parser " + whyUnread(ending) + "\n";
}

void Job::removeOutput() const {
  if (!line.has("-c") && !line.has("-S"))
    return;
  const fs::path output = line.output().empty()
                              ? fs::path(namesake(line.has("-S") ? ".s" : ".o")).filename()
                              : fs::path(line.output());
  if (std::error_code absent; fs::is_regular_file(output, absent))
    fs::remove(output, absent);
}

void Job::giveUp(const std::string &reason) const {
  std::fprintf(stderr, "pragmeter-cc: cannot measure %s: %s\n", writtenFile(source).c_str(),
               reason.c_str());
  throw Failed{1};
}

void Job::show(const std::string &log) {
  const std::string text = support::readFile(log).value_or("");
  std::fwrite(text.data(), 1, text.size(), stderr);
}

} // namespace pragmeter
