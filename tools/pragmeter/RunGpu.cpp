#include "tools/pragmeter/RunGpu.h"

#include "runtime/device/cuda/library/Diagnosis.h"
#include "support/InputError.h"
#include "support/commands/Prefix.h"
#include "support/commands/Terminal.h"

#include <cstdlib>

namespace pragmeter {
namespace {

void append(const char *name, const std::string &item) {
  const char *earlier = std::getenv(name);
  ::setenv(name, (earlier && *earlier ? earlier + (":" + item) : item).c_str(), 1);
}

} // namespace

void injectIntoCuda() {
  constexpr const char *hook = cupti::hookVariable;
  const std::string library = installPrefix() / "lib" / "pragmeter" / "inject.so";
  if (!std::filesystem::exists(library))
    throw InputError("--gpu needs " + library +
                     "; rebuild Pragmeter with the CUDA toolkit 12.6 or later installed");
  // A measured program that runs this command passes its own hook on.
  if (const char *other = std::getenv(hook);
      other && *other && other != library && !cupti::isRuntimesHook(other))
    throw InputError(std::string("CUDA takes one tool, and ") + hook + " already names " + other +
                     "; unset it, or leave --gpu out");
  ::setenv(hook, library.c_str(), 1);
  if (library.find_first_of(": ") != std::string::npos)
    return complain("NVRTC will not be timed: LD_PRELOAD cannot hold the space or colon in " +
                    library);
  append("LD_PRELOAD", library);
  // AddressSanitizer would end a program in which another library comes first.
  append("ASAN_OPTIONS", "verify_asan_link_order=0");
}

} // namespace pragmeter
