// pragmeter-cc: runs a compiler so that the directives in what it builds are measured.

#include "support/commands/Strings.h"
#include "support/commands/Wrappers.h"
#include "tools/cc/Build.h"
#include "tools/cc/Ccache.h"
#include "tools/cc/Job.h"
#include "tools/cc/Nvcc.h"
#include "tools/cc/Options.h"
#include "tools/cc/Probes.h"

#include <csignal>

namespace pragmeter {
namespace {

constexpr int badUsageStatus = 2;

constexpr const char *usage = R"(usage: pragmeter-cc [OPTION...] COMPILER [ARGUMENT...]

Runs gcc, g++, gfortran, Clang, Flang or nvcc, or a wrapper such as mpicc or ftn, so that
'#pragma meter' and '!$meter' directives, and kernel launches, are measured. For example:

  make CC="pragmeter-cc gcc" FC="pragmeter-cc mpif90"

  --auto=KINDS          measure functions, loops or mpi calls, with no directive; for example
                        --auto=functions,loops
  --loop-depth=N        with --auto, measure loops nested up to N deep (1)
  --filter=FILE         with --auto, include and exclude by name and file
  --list-skipped        with --auto, say which sites are left out, and why
  --work                count FLOPs and bytes
  --unmeasured=PATTERN  compile the sources that match as they are; may be repeated.
                        PRAGMETER_UNMEASURED holds more patterns, separated by ':'
  --help, --version

PRAGMETER_CC_OPTIONS holds more options. It also serves pragmeter-gcc, pragmeter-mpif90 and the
like, which are pragmeter-cc and that compiler in one word, and the module pragmeter-auto.
)";

/// Set for the commands that we run, one of which may be pragmeter-cc again.
constexpr const char *activeVariable = "PRAGMETER_CC_ACTIVE";

bool isLauncher(const std::string &word) {
  return support::isOneOf(std::filesystem::path(word).filename().native(),
                          {"ccache", "sccache", "distcc", "icecc", "pragmeter-cc"});
}

/// How the compiler was named.
enum class Form {
  Launcher, ///< pragmeter-cc gcc
  OneWord,  ///< pragmeter-gcc
  Wrapper,  ///< gcc, with the module pragmeter-auto
};

void refuseMisplacedOptions(const CommandLine &line, const std::string &compiler, Form form) {
  for (const Argument &argument : line.arguments)
    if (const std::string &word = argument.name();
        word == "--work" || word.starts_with("--auto=") || word.starts_with("--unmeasured="))
      throw std::runtime_error("'" + word + "' goes " +
                               (form == Form::Launcher ? "before the compiler: pragmeter-cc " +
                                                             word + " " + compiler + " ..."
                                                       : "into PRAGMETER_CC_OPTIONS"));
}

/// The module must not break a build. Other compilers may have measured objects for this link.
[[noreturn]] void passOn(const Toolchain &toolchain, const CommandLine &line) {
  if (!line.sources().empty() && !line.preprocessesOnly() && !isProbe(line))
    std::fprintf(stderr,
                 "pragmeter-cc: warning: %s is not measured: '%s' is not gcc, gfortran, Clang, "
                 "Flang or nvcc (to --version it says \"%s\")\n",
                 line.sources().front()->name().c_str(), toolchain.command.back().c_str(),
                 toolchain.description.c_str());
  become(toolchain.command + (line.links() ? toolchain.withRuntime(line.given, line) : line.given));
}

/// CMake's precompiled headers declare all that they include to be the system's.
void warnOfHiddenHeaders(const CommandLine &line, const Features &features) {
  for (const Argument *source : line.sources())
    if (!features.automaticOptions.empty() && !line.preprocessesOnly() &&
        std::filesystem::path(source->name()).filename().native().starts_with("cmake_pch."))
      std::fputs("pragmeter-cc: warning: --auto measures nothing in the headers that CMake "
                 "precompiles; to have them measured, configure with "
                 "-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON\n",
                 stderr);
}

int compile(Words command, const Words &arguments, Options options, Form form,
            bool isCalledByPath = false) {
  dropWrappersFromPath(form == Form::Wrapper ? command.front() : "");
  if (isCalledByPath)
    command = {compilerOfBuildDirectory(command.front())};
  if (std::getenv(activeVariable))
    become(command + arguments);
  setenv(activeVariable, "1", 1);
  // Inherited as ignored, it would leave no exit status to wait for.
  std::signal(SIGCHLD, SIG_DFL);

  options.readEnvironment(form == Form::Wrapper);
  options.check();
  const CommandLine line(arguments);
  refuseMisplacedOptions(line, command.front(), form);
  if (line.only(Argument::Kind::Input).empty() && !line.links() && !line.hasPrefix("-optf") &&
      !line.hasPrefix("--options-file"))
    become(command + arguments);
  const Toolchain toolchain(command, line, isProbe(line) ? Features() : options.features);
  if (form == Form::Wrapper && toolchain.family == Family::Unknown)
    passOn(toolchain, line);
  toolchain.refuseIfUnknown();
  if (const std::optional<int> status = serveCcache(toolchain, line, options.unmeasured))
    return *status;
  warnOfHiddenHeaders(line, toolchain.features);
  // With the module, nobody asked nvcc or a vendor's Clang for --work.
  if (form != Form::Wrapper || toolchain.family == Family::Gnu || std::getenv(Options::variable))
    toolchain.warnOfUnusableFeatures(line);
  return toolchain.family == Family::Nvcc ? driveNvcc(toolchain, arguments, options.unmeasured)
                                          : build(toolchain, line, options.unmeasured);
}

int launch(const Words &words) {
  Options options;
  auto word = words.begin();
  for (; word != words.end() && word->starts_with('-'); ++word) {
    if (support::isOneOf(*word, {"--help", "-h", "--version"}))
      return std::fputs(*word == "--version" ? "pragmeter-cc " PRAGMETER_VERSION "\n" : usage,
                        stdout) < 0;
    if (!options.read(*word))
      throw std::runtime_error("unknown option '" + *word +
                               "'; the compiler comes before its own flags (see --help)");
  }
  if (word == words.end()) {
    std::fputs(usage, stderr);
    return badUsageStatus;
  }

  Words command = {*word++};
  while (isLauncher(command.back()) && word != words.end() && !word->starts_with('-'))
    command.push_back(*word++);
  return compile(command, {word, words.end()}, options, Form::Launcher);
}

/// A link to this program may name the compiler.
int launchAs(const std::filesystem::path &link, const Words &words) {
  const std::string name = link.filename();
  if (std::string_view rest = name; support::consume(rest, "pragmeter-") && !rest.starts_with("cc"))
    return compile({std::string(rest)}, words, {}, Form::OneWord, link.is_absolute());
  return hasWrapper(name) ? compile({name}, words, {}, Form::Wrapper, link.is_absolute())
                          : launch(words);
}

} // namespace
} // namespace pragmeter

int main(int argc, char **argv) {
  using namespace pragmeter;
  try {
    const Words words(argv + 1, argv + argc);
    const std::optional<int> served = serveNvcc(argv[0], words);
    const int status = served ? *served : launchAs(argv[0], words);
    checkSignals();
    return status;
  } catch (const Failed &failure) {
    return failure.status;
  } catch (const Interrupted &interruption) {
    dieBy(interruption.signal);
  } catch (const StartFailure &failure) {
    std::fprintf(stderr, "pragmeter-cc: %s\n", failure.message.c_str());
    return failure.status;
  } catch (const std::exception &error) {
    std::fprintf(stderr, "pragmeter-cc: %s\n", error.what());
    return badUsageStatus;
  }
}
