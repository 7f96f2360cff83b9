#include "runtime/device/sync/Gpu.h"

#include "runtime/system/LoadedFiles.h"
#include "runtime/system/Loader.h"
#include "runtime/system/ProgramState.h"

namespace pragmeter {
namespace {

// Declared here, because `sync` also works in a build without the toolkit.
using Synchronise = int (*)();
using IsCapturing = int (*)(void *stream, int *status);

constinit std::atomic<Synchronise> synchronise = nullptr;
constinit std::atomic<IsCapturing> isCapturing = nullptr;

/// The CUDA runtime loads the driver at its first call, which may come after our first region.
bool findDriver() {
  if (!synchronise && isLoaded("libcuda.so")) {
    std::string ignored;
    void *driver = loadLibrary("libcuda.so.1", ignored);
    isCapturing = reinterpret_cast<IsCapturing>(findSymbol(driver, "cuStreamIsCapturing"));
    synchronise = reinterpret_cast<Synchronise>(findSymbol(driver, "cuCtxSynchronize"));
  }
  return synchronise;
}

/// Asking about the default stream fails, harmlessly, while a stream that it waits for is captured.
bool driverSeesCapture() {
  constexpr int captureImplicit = 906;
  int status = 0;
  return isCapturing && isCapturing.load()(nullptr, &status) == captureImplicit;
}

} // namespace

constinit std::atomic<int> openCaptures = 0;

void waitForGpu() {
  const ProgramStateKeeper keeper;
  // An error is the program's to find: CUDA reports it again at the program's next call.
  if (findDriver() && !openCaptures && !driverSeesCapture())
    synchronise.load()();
}

} // namespace pragmeter
