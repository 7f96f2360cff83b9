#include "tools/cc/Probes.h"

#include "support/Glob.h"
#include "support/commands/Files.h"
#include "support/commands/Strings.h"

#include <algorithm>
#include <filesystem>
#include <unistd.h>

namespace pragmeter {

bool isProbe(const CommandLine &line) {
  constexpr const char *patterns[] = {"*/conftest.*", "*/CMakeFiles/cmTC_*",
                                      "*/CMakeFiles/*/CompilerId*", "*/meson-private/*"};
  return std::ranges::any_of(line.only(Argument::Kind::Input) + Words{line.output()},
                             [&](const std::string &file) {
                               std::error_code ignored;
                               const std::string path = std::filesystem::absolute(file, ignored);
                               return std::ranges::any_of(patterns, [&](const char *pattern) {
                                 return globMatches(pattern, path, false);
                               });
                             });
}

std::string compilerOfBuildDirectory(const std::string &name) {
  namespace fs = std::filesystem;
  const std::string note = "pragmeter-" + name + ".path";
  std::error_code ignored;
  fs::path directory = fs::current_path(ignored);
  if (globMatches("*/CMakeFiles/*/CompilerId*", directory.native(), false)) {
    const char *path = std::getenv("PATH");
    for (const fs::path place : support::split(path ? path : "", ':'))
      if (place.is_absolute() && access((place / name).c_str(), X_OK) == 0) {
        support::writeFile(directory / ".." / ".." / note, (place / name).native());
        break;
      }
  }
  for (; directory.has_relative_path(); directory = directory.parent_path())
    if (const std::optional<std::string> noted = support::readFile(directory / "CMakeFiles" / note))
      return *noted;
  return name;
}

} // namespace pragmeter
