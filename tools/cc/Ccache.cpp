#include "tools/cc/Ccache.h"

#include "support/commands/Files.h"
#include "support/commands/Strings.h"

#include <unistd.h>

namespace pragmeter {
namespace {

namespace fs = std::filesystem;

/// The program, if it is among our ancestors. A wrapper such as mpicc may stand between us.
std::optional<std::string> callingCcache() {
  for (unsigned process = getppid(); process > 1;) {
    const fs::path directory = "/proc/" + std::to_string(process);
    std::error_code ignored;
    if (fs::path program = fs::read_symlink(directory / "exe", ignored);
        program.filename() == "ccache")
      return program;
    const std::string status = support::readFile(directory / "status").value_or("");
    constexpr std::string_view label = "\nPPid:\t";
    std::string_view rest = status;
    rest.remove_prefix(std::min(rest.find(label), rest.size()));
    process = support::consume(rest, label) ? support::consumeNumber(rest).value_or(0) : 0;
  }
  return std::nullopt;
}

/// Of all that decides the object, and that ccache cannot see.
size_t digest(const Toolchain &toolchain, const Words &unmeasured) {
  const Features &features = toolchain.features;
  // Patterns may match the absolute path.
  const bool matchesPaths = !unmeasured.empty() || !features.automatic.filterPath.empty();
  std::string text;
  for (const std::string &part :
       Words{toolchain.description, features.countsWork ? "work" : "",
             features.automatic.filterText, matchesPaths ? fs::current_path() : ""} +
           toolchain.command + features.automaticOptions + unmeasured +
           toolchain.compileFlags(Language::C))
    text += part + '\0';
  return std::hash<std::string>()(text);
}

/// ccache hashes the preprocessed text, so the digest goes there. It poses as a header that cannot
/// be read, which keeps ccache from answering the next time without asking us (its direct mode).
int preprocess(const Toolchain &toolchain, const CommandLine &line, const Words &unmeasured) {
  if (const int status = run(toolchain.command + line.given + toolchain.compileFlags(Language::C)))
    return status;
  const std::string marker =
      "# 1 \"/dev/null/pragmeter-" + std::to_string(digest(toolchain, unmeasured)) + "\"\n";
  if (line.output().empty() || line.output() == "-")
    return std::fputs(marker.c_str(), stdout) < 0;
  support::appendToFile(line.output(), marker);
  return 0;
}

} // namespace

std::optional<int> serveCcache(const Toolchain &toolchain, const CommandLine &line,
                               const Words &unmeasured) {
  const bool listsDependencies = (line.has("-c") || line.has("-S")) && !line.has("-fsyntax-only") &&
                                 line.sources().size() == 1 &&
                                 !line.only(Argument::Kind::Dependencies).empty();
  const std::optional<std::string> ccache =
      line.has("-E") || listsDependencies ? callingCcache() : std::nullopt;
  if (!ccache)
    return std::nullopt;
  const auto setting = [&](const char *name) { return ask({*ccache, "--get-config", name}); };
  // Without a second run we would get only that text to compile. After a failure it steps aside.
  if (line.has("-E"))
    return setting("run_second_cpp") == "false\n" ? 1 : preprocess(toolchain, line, unmeasured);
  if (setting("depend_mode") != "true\n")
    return std::nullopt;
  // In this mode it never preprocesses. Given no object, it stores nothing and runs us anew.
  const fs::path object = line.output().empty()
                              ? fs::path(line.sources().front()->name())
                                    .filename()
                                    .replace_extension(line.has("-S") ? ".s" : ".o")
                              : fs::path(line.output());
  if (fs::is_regular_file(object))
    fs::remove(object);
  return 0;
}

} // namespace pragmeter
