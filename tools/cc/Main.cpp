// pragmeter-cc: runs a compiler so that the directives in what it builds are measured.

#include "support/commands/Strings.h"
#include "tools/cc/Build.h"
#include "tools/cc/Job.h"
#include "tools/cc/Nvcc.h"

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
  --work                count FLOPs and bytes, with Clang and Flang
  --unmeasured=PATTERN  compile the sources that match as they are; may be repeated.
                        PRAGMETER_UNMEASURED holds more patterns, separated by ':'
  --help, --version
)";

/// Set for the commands that we run, one of which may be pragmeter-cc again.
constexpr const char *activeVariable = "PRAGMETER_CC_ACTIVE";

Words patternsFromEnvironment() {
  const char *setting = std::getenv("PRAGMETER_UNMEASURED");
  Words patterns = support::split(setting ? setting : "", ':');
  std::erase(patterns, "");
  return patterns;
}

bool isLauncher(const std::string &word) {
  return support::isOneOf(std::filesystem::path(word).filename().native(),
                          {"ccache", "sccache", "distcc", "icecc", "pragmeter-cc"});
}

void refuseMisplacedOptions(const CommandLine &line, const std::string &compiler) {
  for (const Argument &argument : line.arguments)
    if (const std::string &word = argument.name();
        word == "--work" || word.starts_with("--auto=") || word.starts_with("--unmeasured="))
      throw std::runtime_error("'" + word + "' goes before the compiler: pragmeter-cc " + word +
                               " " + compiler + " ...");
}

int launch(const Words &words) {
  Words unmeasured = patternsFromEnvironment();
  Features features;
  auto word = words.begin();
  for (; word != words.end() && word->starts_with('-'); ++word) {
    std::string_view option = *word;
    if (option == "--help" || option == "-h" || option == "--version")
      return std::fputs(option == "--version" ? "pragmeter-cc " PRAGMETER_VERSION "\n" : usage,
                        stdout) < 0;
    if (option == "--work") {
      features.countsWork = true;
      continue;
    }
    if (option.starts_with("--") && features.readAutomatic(option.substr(2)))
      continue;
    if (!support::consume(option, "--unmeasured=") || option.empty())
      throw std::runtime_error("unknown option '" + *word +
                               "'; the compiler comes before its own flags (see --help)");
    unmeasured.emplace_back(option);
  }
  if (!features.automaticOptions.empty() && !features.automatic.any())
    throw std::runtime_error("--" + features.automaticOptions.front() +
                             " needs --auto, such as --auto=functions,loops; to filter when the "
                             "program runs, set PRAGMETER_FILTER");
  if (word == words.end()) {
    std::fputs(usage, stderr);
    return badUsageStatus;
  }

  Words command = {*word++};
  while (isLauncher(command.back()) && word != words.end() && !word->starts_with('-'))
    command.push_back(*word++);
  const Words arguments(word, words.end());
  if (std::getenv(activeVariable))
    become(command + arguments);
  setenv(activeVariable, "1", 1);
  // Inherited as ignored, it would leave no exit status to wait for.
  std::signal(SIGCHLD, SIG_DFL);

  const CommandLine line(arguments);
  refuseMisplacedOptions(line, command.front());
  if (line.only(Argument::Kind::Input).empty() && !line.links() && !line.hasPrefix("-optf") &&
      !line.hasPrefix("--options-file"))
    become(command + arguments);
  const Toolchain toolchain(command, line, features);
  toolchain.refuseIfUnknown();
  toolchain.warnOfUnusableFeatures(line);
  return toolchain.family == Family::Nvcc ? driveNvcc(toolchain, arguments, unmeasured)
                                          : build(toolchain, line, unmeasured);
}

} // namespace
} // namespace pragmeter

int main(int argc, char **argv) {
  using namespace pragmeter;
  try {
    const Words words(argv + 1, argv + argc);
    const std::optional<int> served = serveNvcc(argv[0], words);
    const int status = served ? *served : launch(words);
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
