// What `pragmeter doctor` asks about GPUs. Includes nothing of CUDA, which the build may lack.
#pragma once

#include <string>
#include <vector>

namespace pragmeter::cupti {

constexpr const char *builtWithoutCuda =
    "this Pragmeter was built without the CUDA toolkit; build it again with CUDA 12.6 or later";

/// Names the library that the driver calls as it starts.
constexpr const char *hookVariable = "CUDA_INJECTION64_PATH";
constexpr const char *runtimesHook = "notify.so";
/// Of this installation or another.
inline bool isRuntimesHook(std::string_view path) {
  return path.ends_with(std::string("/pragmeter/") + runtimesHook);
}

/// Whether kernels can be traced and counters read here, and why not. Initialises CUDA.
std::string describeGpus();

struct CheckedMetric {
  std::string name;
  std::string problem; ///< Empty if the chip has it.
};

struct MetricCheck {
  std::vector<CheckedMetric> metrics;
  size_t passes = 0; ///< How often a kernel runs to collect those that the chip has.
};

std::vector<std::string> metricGroups();
/// The chip's name as CUPTI spells it. Call it before checkMetrics. Both throw InputError.
std::string findChip(const std::string &name);
MetricCheck checkMetrics(const std::string &chip, const std::vector<std::string> &requested);

} // namespace pragmeter::cupti
