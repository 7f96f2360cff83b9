// Finding out that a program uses CUDA.
#include "runtime/device/CudaHooks.h"
#include "runtime/device/Source.h"
#include "runtime/process/Process.h"
#include "runtime/system/Clock.h"
#include "runtime/system/LoadedFiles.h"
#include "runtime/system/SystemCalls.h"

#include <algorithm>
#include <csignal>
#include <pragmeter/abi.h>
#include <unistd.h>

namespace pragmeter {
namespace {

/// All but the first two hold their own copy of the CUDA runtime, and load the driver when used.
constexpr std::string_view cudaLibraries[] = {
    "libcuda.so", "libcudart.so", "libcublas",   "libcudnn",    "libcudss",
    "libcufft",   "libcurand",    "libcusolver", "libcusparse", "libcutensor",
    "libnccl",    "libnpp",       "libnvjpeg",   "libnvshmem"};

enum class Progress : uint8_t { Unnoticed, Starting, Tried };
constinit std::atomic<Progress> progress = Progress::Unnoticed;
constinit std::atomic<pid_t> starter = 0;

/// Calls that this thread makes before the source works would be lost. The wait has an end, because
/// the thread may hold a lock of the driver or the loader that the other one needs.
void waitForStart() {
  constexpr uint64_t patienceNanoseconds = 10'000'000'000;
  const uint64_t deadline = monotonicNanoseconds() + patienceNanoseconds;
  // A forked child does not have that thread.
  while (progress == Progress::Starting && starter != kernelThreadId() &&
         (!starter || hasThread(starter)) && monotonicNanoseconds() < deadline)
    usleep(100);
}

template <typename Work> void ifMemoryAllows(Work work) noexcept {
  const OverheadGuard guard;
  try {
    work();
  } catch (const std::bad_alloc &) {
    noteDevices("GPU figures may be missing: memory ran out");
  }
}

void expectCuda() {
  if (progress == Progress::Unnoticed && startRuntime() && !deferCuda())
    noticeCuda();
}

} // namespace

void noticeCuda() {
  if (progress == Progress::Tried)
    return;
  const OverheadGuard guard;
  if (!startRuntime())
    return;
  if (auto unnoticed = Progress::Unnoticed;
      !progress.compare_exchange_strong(unnoticed, Progress::Starting))
    return waitForStart();
  starter = kernelThreadId();
  ifMemoryAllows(startCuda);
  progress = Progress::Tried;
}

void noticeLoadedCuda() {
  if (isMeasuring())
    ifMemoryAllows([] {
      hookCudaDriver();
      if (std::ranges::any_of(cudaLibraries, isLoaded))
        expectCuda();
    });
}

void noticeMissedCuda() {
  if (progress == Progress::Unnoticed && isLoaded("libcuda.so"))
    ifMemoryAllows(noteMissedCuda);
}

} // namespace pragmeter

[[gnu::nothrow]] void pragmeter_uses_cuda() { pragmeter::ifMemoryAllows(pragmeter::expectCuda); }
