#include "tools/pragmeter/RunGpu.h"

#include "runtime/device/cuda/library/Diagnosis.h"
#include "support/InputError.h"
#include "support/commands/Prefix.h"
#include "support/commands/Terminal.h"
#include "tools/pragmeter/RunPreload.h"

#include <cstdlib>

namespace pragmeter {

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
  if (!canBePreloaded(library))
    return complain("NVRTC will not be timed: LD_PRELOAD cannot hold the space or colon in " +
                    library);
  preloadLibrary(library);
}

} // namespace pragmeter
