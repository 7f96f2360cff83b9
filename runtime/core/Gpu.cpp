#include "runtime/core/Gpu.h"

#include "runtime/core/Loader.h"
#include "runtime/core/ProgramState.h"

#include <atomic>

namespace pragmeter {

void waitForGpu() {
  const ProgramStateKeeper keeper;
  using Synchronise = int (*)();
  static constinit std::atomic<Synchronise> synchronise = nullptr;
  // The CUDA runtime loads the driver at its first call, which may come after our first region.
  if (!synchronise && isLoaded("libcuda.so")) {
    std::string ignored;
    if (void *driver = loadLibrary("libcuda.so.1", ignored))
      synchronise = reinterpret_cast<Synchronise>(findSymbol(driver, "cuCtxSynchronize"));
  }
  // An error is the program's to find: CUDA reports it again at the program's next call.
  if (const Synchronise wait = synchronise)
    wait();
}

} // namespace pragmeter
