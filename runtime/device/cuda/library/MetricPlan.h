// Turns the names in PRAGMETER_GPU_METRICS into a configuration for one chip. Needs no GPU.
#pragma once

#include "runtime/device/cuda/library/Diagnosis.h"
#include "runtime/device/cuda/library/Library.h"

#include <memory>

namespace pragmeter::cupti {

struct HostDeleter {
  void operator()(CUpti_Profiler_Host_Object *host) const;
};
using Host = std::unique_ptr<CUpti_Profiler_Host_Object, HostDeleter>;

struct Chip {
  std::string name;
  std::vector<uint8_t> availability; ///< Which counters a real device offers; may be empty.
};

struct MetricPlan : MetricCheck {
  /// What is collected. The first is always the kernel's duration, in nanoseconds.
  std::vector<std::string> names;
  std::vector<uint8_t> configuration;
  Host host;
};

// These throw Failure.
MetricPlan planMetrics(const Chip &chip, const std::vector<std::string> &requested);
/// The chip of a context's device. Fails where counters are restricted.
Chip chipOf(CUcontext context, uint32_t device);

/// The names as CUPTI takes them.
std::vector<const char *> pointersTo(const std::vector<std::string> &names);

} // namespace pragmeter::cupti
