#include "tools/cc/Job.h"

#include "tools/cc/RewriterStatus.h"
#include "tools/rewrite/fortran/Lines.h"

#include <fstream>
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
    : toolchain(toolchain), line(line), source(source), directory(std::move(scratch)),
      readable(source.name()) {
  fs::create_directories(directory / "source");
  if (source.isStandardInput()) {
    readable = temporary("stdin");
    const std::string text = fortran::readFile("/dev/stdin").value_or("");
    if (!(std::ofstream(readable, std::ios::binary) << text).flush())
      throw std::runtime_error("cannot write " + readable + "; set TMPDIR to a place with room");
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
    return fortran::readFile(output).value_or("");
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
  const std::string log = temporary("rewriter.log");
  const int status = run(Words{toolchain.rewriter(source.language), readable} + options +
                             Words{"--"} + compilerFlags,
                         {.errors = log});
  if (status != RewriterStatus::done)
    letCompilerSpeak();
  show(log);
  if (status == RewriterStatus::badDirective)
    throw Failed{1};
  if (status == RewriterStatus::unparsed)
    giveUp("your compiler accepts it, but Pragmeter's parser does not (above)");
  if (status != RewriterStatus::done)
    giveUp("Pragmeter's rewriter failed with status " + std::to_string(status));
}

void Job::giveUp(const std::string &reason) const {
  const std::string name = fs::path(source.name()).filename();
  std::fprintf(stderr,
               "pragmeter-cc: cannot measure %s: %s.\npragmeter-cc: to build it unmeasured, use "
               "pragmeter-cc --unmeasured='%s', or set PRAGMETER_UNMEASURED='%s'\n",
               source.name().c_str(), reason.c_str(), name.c_str(), name.c_str());
  throw Failed{1};
}

void Job::show(const std::string &log) {
  const std::string text = fortran::readFile(log).value_or("");
  std::fwrite(text.data(), 1, text.size(), stderr);
}

} // namespace pragmeter
