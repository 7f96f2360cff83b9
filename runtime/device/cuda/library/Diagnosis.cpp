#include "runtime/device/cuda/library/Diagnosis.h"

#include "runtime/device/cuda/library/MetricPlan.h"
#include "runtime/system/Environment.h"
#include "support/InputError.h"

#include <span>
#include <strings.h>

namespace pragmeter::cupti {
namespace {

/// PRAGMETER_CUPTI is a switch or a path.
struct Choice {
  Choice() {
    if (const std::string_view value = environment("PRAGMETER_CUPTI"); !parseSwitch(value, on))
      path = pathOf(value).value_or("");
  }
  bool on = true;
  std::string path;
};

/// As far as a program's CUPTI must get, so that both choose the same library.
void tryTracing() {
  CUpti_SubscriberHandle subscriber = nullptr;
  const auto ignore = [](void *, CUpti_CallbackDomain, CUpti_CallbackId, const void *) {};
  PRAGMETER_CUPTI_CHECK(cuptiSubscribe, &subscriber, ignore, nullptr);
  const auto lend = [](uint8_t **buffer, size_t *bytes, size_t *mostRecords) {
    *bytes = size_t{1} << 16;
    *buffer = new uint8_t[*bytes];
    *mostRecords = 0;
  };
  const auto takeBack = [](CUcontext, uint32_t, uint8_t *buffer, size_t, size_t) {
    delete[] buffer;
  };
  try {
    PRAGMETER_CUPTI_CHECK(cuptiActivityRegisterCallbacks, lend, takeBack);
    PRAGMETER_CUPTI_CHECK(cuptiActivityEnable, CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL);
  } catch (const Failure &) {
    library.cuptiUnsubscribe(subscriber);
    throw;
  }
}

void checkDriver(CUresult result, const char *function) {
  const char *name = nullptr;
  if (result == CUDA_ERROR_NO_DEVICE)
    throw Failure{"the driver finds no GPU; check CUDA_VISIBLE_DEVICES and nvidia-smi"};
  if (result != CUDA_SUCCESS) {
    library.cuGetErrorName(result, &name);
    throw Failure{std::string(function) + " failed with " + (name ? name : "an unknown error") +
                  "; check nvidia-smi"};
  }
}

/// Only enabling the profiler on a context proves that its counters may be read.
std::string describeCounters(CUdevice device) try {
  CUcontext context = nullptr;
  checkDriver(library.cuDevicePrimaryCtxRetain(&context, device), "cuDevicePrimaryCtxRetain");
  library.cuCtxPushCurrent_v2(context);
  const Chip chip = chipOf(context, 0);
  PRAGMETER_CUPTI_PARAMETERS(enable, RangeProfiler_Enable, pRangeProfilerObject);
  enable.ctx = context;
  PRAGMETER_CUPTI_CHECK(cuptiRangeProfilerEnable, &enable);
  PRAGMETER_CUPTI_PARAMETERS(disable, RangeProfiler_Disable, pRangeProfilerObject);
  disable.pRangeProfilerObject = enable.pRangeProfilerObject;
  library.cuptiRangeProfilerDisable(&disable);
  return "The counters of its " + chip.name + " are open";
} catch (const Failure &failure) {
  return "No counters: " + failure.reason;
}

} // namespace

std::string describeGpus() try {
  const Choice choice;
  if (!choice.on)
    throw Failure{switchedOff};
  loadDriver();
  loadCupti(choice.path, Probing::All, tryTracing);
  checkDriver(library.cuInit(0), "cuInit");
  int count = 0;
  CUdevice device = 0;
  char name[256] = "";
  checkDriver(library.cuDeviceGetCount(&count), "cuDeviceGetCount");
  checkDriver(library.cuDeviceGet(&device, 0), "cuDeviceGet");
  library.cuDeviceGetName(name, sizeof name, device);
  int major = 0, minor = 0;
  library.cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
  library.cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
  checkCapability(major, minor);
  return name + (count > 1 ? " and " + std::to_string(count - 1) + " more" : "") + "; CUPTI " +
         describeCuptiVersion() + " attaches to the driver of CUDA " + describeDriverVersion() +
         ". " + describeCounters(device);
} catch (const Failure &failure) {
  return "unavailable: " + failure.reason;
}

std::string findChip(const std::string &name) try {
  loadCupti(Choice().path, Probing::All, nullptr);
  loadProfiler();
  PRAGMETER_CUPTI_PARAMETERS(chips, Profiler_Host_GetSupportedChips, ppChipNames);
  PRAGMETER_CUPTI_CHECK(cuptiProfilerHostGetSupportedChips, &chips);
  std::string known;
  for (const char *chip : std::span(chips.ppChipNames, chips.numChips)) {
    if (strcasecmp(chip, name.c_str()) == 0)
      return chip;
    known += (known.empty() ? "" : ", ") + std::string(chip);
  }
  throw InputError("CUPTI " + describeCuptiVersion() + " knows no chip '" + name +
                   "'. An A100 is GA100, and an H100 is GH100; choose from " + known);
} catch (const Failure &failure) {
  throw InputError("cannot check GPU metrics: " + failure.reason);
}

MetricCheck checkMetrics(const std::string &chip, const std::vector<std::string> &requested) try {
  const MetricPlan plan = planMetrics({chip, {}}, requested);
  return {plan.metrics, plan.passes};
} catch (const Failure &failure) {
  throw InputError("cannot check the metrics of " + chip + ": " + failure.reason);
}

} // namespace pragmeter::cupti
