// A part of the runtime in lib/pragmeter, which is loaded when it is first needed. It has its own
// copy of the C++ library, so no exception may leave it or enter it. Strings and vectors may,
// because both copies allocate from the C library.
#pragma once

#include "runtime/system/BuildId.h"
#include "runtime/system/Loader.h"

#include <atomic>

/// Each module defines this. It returns its table of functions, or null to another build.
extern "C" [[gnu::visibility("default")]] const void *
pragmeter_module(const pragmeter::BuildId &caller);

namespace pragmeter {

template <typename Functions> class Loadable {
public:
  explicit constexpr Loadable(const char *file) : file(file) {}

  /// Null on failure, with the reason in `problem`.
  const Functions *load(std::string &problem) {
    if (functions)
      return functions;
    const std::string path = companionFile(file);
    if (!path.starts_with('/')) { // Whatever lay there might be anybody's.
      problem = "the library's directory cannot be found";
      return nullptr;
    }
    void *library = loadLibrary(path.c_str(), problem);
    if (!library)
      return nullptr;
    if (void *entry = findSymbol(library, "pragmeter_module"))
      functions = static_cast<const Functions *>(
          reinterpret_cast<decltype(&pragmeter_module)>(entry)(buildId));
    if (!functions)
      problem = path + " is of another build than the library in the program";
    return functions;
  }
  const Functions *ifLoaded() const { return functions; }

private:
  const char *const file;
  std::atomic<const Functions *> functions = nullptr;
};

} // namespace pragmeter
