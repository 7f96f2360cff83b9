// What the flag loads. A plugin only fits the Clang release that it was built for, and another
// would refuse it with an undefined symbol, so this picks the right one or says that there is none.
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <filesystem>
#include <string>

namespace {

std::string runningMajor() {
  using Version = std::string (*)();
  // clang::getClangFullVersion(), looked up because it may be missing.
  const auto version =
      reinterpret_cast<Version>(dlsym(RTLD_DEFAULT, "_ZN5clang19getClangFullVersionB5cxx11Ev"));
  const std::string text = version ? version() : "";
  const std::string marker = "clang version ";
  const size_t found = text.find(marker);
  if (found == std::string::npos)
    return PRAGMETER_CLANG_MAJOR;
  const size_t start = found + marker.size();
  return text.substr(start, text.find('.', start) - start);
}

std::string builtMajors(const std::filesystem::path &directory) {
  const std::string prefix = "clang-";
  std::string majors;
  std::error_code ignored;
  for (const auto &entry : std::filesystem::directory_iterator(directory, ignored))
    if (const std::string name = entry.path().stem(); name.starts_with(prefix))
      majors += (majors.empty() ? "" : " or ") + name.substr(prefix.size());
  return majors.empty() ? PRAGMETER_CLANG_MAJOR : majors;
}

[[gnu::constructor]] void loadPlugin() {
  Dl_info self;
  dladdr(reinterpret_cast<void *>(&loadPlugin), &self);
  const std::filesystem::path directory = std::filesystem::path(self.dli_fname).parent_path();
  const std::string major = runningMajor();
  const std::filesystem::path plugin = directory / ("clang-" + major + ".so");
  if (dlopen(plugin.c_str(), RTLD_LAZY))
    return;

  const std::string reason = dlerror();
  const std::string built = builtMajors(directory);
  if (built.find(major) != std::string::npos)
    std::fprintf(stderr,
                 "error: Pragmeter's plugin does not load: %s; rebuild Pragmeter against "
                 "this Clang\n",
                 reason.c_str());
  else
    std::fprintf(stderr,
                 "error: this is Clang %s, and Pragmeter's plugin was built for Clang %s; "
                 "use that release, or put pragmeter-cc in front of this one instead of the flag\n",
                 major.c_str(), built.c_str());
  std::_Exit(1);
}

} // namespace
