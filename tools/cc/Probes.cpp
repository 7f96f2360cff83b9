#include "tools/cc/Probes.h"

#include "support/Glob.h"

#include <algorithm>
#include <filesystem>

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

} // namespace pragmeter
