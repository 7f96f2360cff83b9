// CUPTI's Range Profiler on one context, for one kernel at a time.
#pragma once

#include "runtime/device/cuda/library/MetricPlan.h"

namespace pragmeter::cupti {

/// All but the destructor throw Failure, and need the context to be current.
class RangeProfiler {
public:
  RangeProfiler(CUcontext context, const MetricPlan &plan);
  ~RangeProfiler();
  RangeProfiler(const RangeProfiler &) = delete;
  RangeProfiler &operator=(const RangeProfiler &) = delete;

  void start();
  /// Waits for the kernel that was launched since start().
  void stop();
  /// In the order of the plan's names; empty unless exactly one kernel was measured.
  std::vector<double> evaluate();

  const CUcontext context; // NOLINT(misc-misplaced-const)

private:
  void resetCounterData();

  const MetricPlan &plan;
  std::vector<const char *> names;
  CUpti_RangeProfiler_Object *profiler = nullptr;
  std::vector<uint8_t> counterData;
  bool allPassesRan = false;
};

} // namespace pragmeter::cupti
