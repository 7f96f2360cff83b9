// Times work with CUDA events, which owe nothing to CUPTI.
#pragma once

#include "spin.cuh"

#include <functional>
#include <string>
#include <unistd.h>
#include <vector>

/// In a new process, so that the profile holds nothing of this attempt.
inline void startAgain(char **argv, int holdMilliseconds) {
  if (holdMilliseconds > 20000) {
    std::puts("wrong: the work could not be queued ahead of the GPU; unset CUDA_LAUNCH_BLOCKING");
    std::exit(1);
  }
  setenv("HOLD_MILLISECONDS", std::to_string(holdMilliseconds).c_str(), 1);
  CHECK(execv("/proc/self/exe", argv));
}

/// The seconds for which each batch held the default stream.
///
/// Events also count the time in which the GPU waits for the host. So a long kernel holds the
/// stream until all is queued, and lets the clocks rise. If the host is too slow for that, the
/// program starts again. Load kernels beforehand, since loading may wait for the GPU.
inline std::vector<double> timeBatches(char **argv,
                                       const std::vector<std::function<void()>> &batches) {
  std::vector<cudaEvent_t> events(batches.size() + 1);
  for (cudaEvent_t &event : events)
    CHECK(cudaEventCreate(&event));
  const char *earlierChoice = std::getenv("HOLD_MILLISECONDS");
  const int hold = earlierChoice ? std::atoi(earlierChoice) : 250;
  spinWithoutSite(milliseconds(hold));
  CHECK(cudaEventRecord(events[0]));
  for (size_t i = 0; i < batches.size(); ++i) {
    batches[i]();
    CHECK(cudaEventRecord(events[i + 1]));
  }
  const bool wasHeld = cudaEventQuery(events[0]) == cudaErrorNotReady;
  CHECK(cudaDeviceSynchronize());
  if (!wasHeld)
    startAgain(argv, 4 * hold);

  std::vector<double> seconds;
  for (size_t i = 0; i < batches.size(); ++i) {
    float elapsed;
    CHECK(cudaEventElapsedTime(&elapsed, events[i], events[i + 1]));
    seconds.push_back(elapsed / 1e3);
  }
  return seconds;
}

inline void printReference(const std::string &name, double seconds) {
  std::printf("reference %s = %.9g\n", name.c_str(), seconds);
}
