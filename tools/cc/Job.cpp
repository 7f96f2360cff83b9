#include "tools/cc/Job.h"

#include "rewrite/RewriterStatus.h"
#include "support/commands/Files.h"

#include <unistd.h>

namespace pragmeter {
namespace {

namespace fs = std::filesystem;
using Kind = Argument::Kind;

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
  if (runCompiler(arguments + Words{"-E"},
                  {.output = output, .errors = temporary("preprocessor.log")}) == 0)
    return support::readFile(output).value_or("");
  letCompilerSpeak();
  showWarnings();
  giveUp("the compiler cannot preprocess it on its own (above), so its directives cannot be found");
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

void Job::rewrite(const Words &options, const Words &compilerFlags) const {
  const int status = runRewriter(options, compilerFlags);
  if (status != RewriterStatus::done)
    letCompilerSpeak();
  std::fputs(rewriterMessages(status, true).c_str(), stderr);
  if (status != RewriterStatus::done)
    throw Failed{1};
}

bool Job::tryRewriting(const Words &options, const Words &compilerFlags) const {
  const int status = runRewriter(options, compilerFlags);
  const std::string messages = rewriterMessages(status, false);
  if (status != RewriterStatus::done || (!messages.empty() && !choosesSites))
    letCompilerSpeak();
  std::fputs(messages.c_str(), stderr);
  return status == RewriterStatus::done;
}

int Job::runRewriter(const Words &options, const Words &compilerFlags) const {
  Words command = {toolchain.rewriter(source.language), readable};
  for (const std::string &option : choosesSites ? toolchain.features.automaticOptions : Words{})
    command.push_back("--" + option);
  return run(command + options + Words{"--"} + compilerFlags,
             {.errors = temporary("rewriter.log")});
}

std::string Job::rewriterMessages(int status, bool hasDirectives) const {
  std::string said = support::readFile(temporary("rewriter.log")).value_or("");
  if (status == RewriterStatus::done || status == RewriterStatus::badDirective)
    return said;
  const std::string reason =
      status == RewriterStatus::unparsed
          ? "your compiler accepts it, but Pragmeter's parser does not (above)"
          : "Pragmeter's rewriter failed with status " + std::to_string(status);
  if (choosesSites && !hasDirectives)
    return said + "pragmeter-cc: warning: --auto skips " + source.name() + ": " + reason + "\n";
  return said + (hasDirectives ? refusal(reason)
                               : "pragmeter-cc: warning: the launches in " + source.name() +
                                     " are charged to the enclosing region: " + reason + "\n");
}

std::string Job::refusal(const std::string &reason) const {
  const std::string file = writtenFile(source), name = fs::path(file).filename();
  return "pragmeter-cc: cannot measure " + file + ": " + reason +
         ".\npragmeter-cc: to build it unmeasured, use pragmeter-cc --unmeasured='" + name +
         "', or set PRAGMETER_UNMEASURED='" + name + "'\n";
}

void Job::giveUp(const std::string &reason) const {
  std::fputs(refusal(reason).c_str(), stderr);
  throw Failed{1};
}

void Job::show(const std::string &log) {
  const std::string text = support::readFile(log).value_or("");
  std::fwrite(text.data(), 1, text.size(), stderr);
}

} // namespace pragmeter
