// The doubles run no kernel bodies, so a test tells them what a GPU would do. On one, these do
// nothing.
#pragma once

#include <cstdint>

extern "C" {
__attribute__((weak)) void doubleKernelTakes(uint64_t nanoseconds);
__attribute__((weak)) void doubleMetricReads(const char *prefix, double value);
__attribute__((weak)) void doubleMigrate(uint64_t bytes, int toDevice);
}

inline bool isSimulated() { return doubleKernelTakes; }

inline void simulateDuration(uint64_t nanoseconds) {
  if (isSimulated())
    doubleKernelTakes(nanoseconds);
}

inline void simulateMetric(const char *prefix, double value) {
  if (isSimulated())
    doubleMetricReads(prefix, value);
}

inline void simulateMigrationToGpu(uint64_t bytes) {
  if (isSimulated())
    doubleMigrate(bytes, true);
}
