// Times are right under CUPTI's own clock, also when that is set, and under ours from 13.1 on.
// REQUIRES: cuda
// RUN: %{build}
// DEFINE: %{exact} = %check 'all(abs(row(name).device.kernel_seconds - 0.05) < 1e-4 for name in ("before", "after"))' \
// DEFINE:   'all(abs(row(name).device.account.kernels - 0.05) < 1e-4 for name in ("before", "after"))'
// DEFINE: %{said} = any("the system clock was set" in note for note in report.notes)
// RUN: env CUDA_DOUBLE=cupti=24 %{exact} 'not %{said}' -- %t 0
// RUN: env CUDA_DOUBLE=cupti=130001 PRAGMETER_CLOCK=system %{exact} 'not %{said}' -- %t 0
// RUN: env CUDA_DOUBLE=cupti=130001,late %{exact} '%{said}' -- %t 3600
// RUN: env CUDA_DOUBLE=cupti=130001,late %{exact} '%{said}' -- %t -3600
// RUN: env CUDA_DOUBLE=cupti=130100,late %{exact} 'not %{said}' -- %t 3600
#include <Control.h>
#include <cstdlib>
#include <ctime>
#include <dlfcn.h>
#include <unistd.h>

__global__ void step() {}

static volatile int secondsAhead;

extern "C" int clock_gettime(clockid_t clock, timespec *time) noexcept {
  static const auto real = reinterpret_cast<int (*)(clockid_t, timespec *)>(dlsym(RTLD_NEXT, __func__));
  const int result = real(clock, time);
  time->tv_sec += clock == CLOCK_REALTIME ? secondsAhead : 0;
  return result;
}

static void work() {
  step<<<1, 1>>>();
  cudaDeviceSynchronize();
}

int main(int, char **arguments) {
  cudaFree(nullptr);
  doubleKernelTakes(50'000'000);
#pragma meter region("before")
  work();
  secondsAhead = std::atoi(arguments[1]);
  usleep(2000);
#pragma meter region("after")
  work();
}
