#include "support/commands/Wrappers.h"

#include "support/commands/Prefix.h"
#include "support/commands/Strings.h"

namespace pragmeter {
namespace {

namespace fs = std::filesystem;

/// Below a prefix. It has a directory for each wrapper.
constexpr const char *wrappers = "libexec/pragmeter/auto/";

} // namespace

bool hasWrapper(const std::string &compiler) {
  std::error_code ignored;
  return fs::exists(installPrefix() / wrappers / compiler / compiler, ignored);
}

void dropWrappersFromPath(const std::string &ownName) {
  const char *path = std::getenv("PATH");
  if (!path)
    return;
  std::string kept;
  std::error_code ignored;
  for (const std::string &directory : support::split(path, ':'))
    if (directory.find(wrappers) == std::string::npos &&
        (ownName.empty() ||
         !fs::equivalent(fs::path(directory) / ownName, "/proc/self/exe", ignored)))
      kept += ':' + directory;
  if (kept.empty())
    unsetenv("PATH");
  else
    setenv("PATH", kept.c_str() + 1, 1);
}

} // namespace pragmeter
