// The double of CUPTI's Range Profiler, for automatic ranges with kernel replay. The counter data
// image holds the values themselves, so evaluating it is the one host function that is not real.
#include "test/doubles/cuda/Cupti.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <cupti_profiler_host.h>
#include <cupti_profiler_target.h>
#include <cupti_range_profiler.h>
#include <cupti_target.h>
#include <map>
#include <mutex>

// NOLINTNEXTLINE(readability-identifier-naming): CUPTI names it.
struct CUpti_RangeProfiler_Object {
  CUcontext context = nullptr;
  std::vector<std::string> metrics{};
  uint8_t *image = nullptr;
  size_t mostRanges = 0;
  bool started = false;
  int openRanges = 0;
  std::vector<std::vector<double>> ranges{};
};

/// Starts each function, all of which take a structure that begins with its size.
#define PROFILER_ENTRY(type)                                                                       \
  CUPTI_ENTRY();                                                                                   \
  require(all->structSize > sizeof(size_t) && all->structSize <= type##_STRUCT_SIZE &&             \
              !all->pPriv,                                                                         \
          #type " has the wrong size");                                                            \
  require(!hasShutDown(), "the profiler was used after the driver had shut down");                 \
  require(initialised, "cuptiProfilerInitialize must succeed first");                              \
  const std::scoped_lock lock(mutex)

namespace cudadouble {
namespace {

struct Image {
  uint64_t magic, capacity, ranges;
  double *values() { return reinterpret_cast<double *>(this + 1); }
};
constexpr uint64_t imageMagic = 0x696d616765;

constinit std::atomic<bool> initialised = false;
constinit std::mutex mutex;

std::map<CUcontext, CUpti_RangeProfiler_Object> &profilers() {
  static auto &all = *new std::map<CUcontext, CUpti_RangeProfiler_Object>;
  return all;
}

Image &imageAt(const uint8_t *bytes) {
  auto *image = reinterpret_cast<Image *>(const_cast<uint8_t *>(bytes));
  require(image && image->magic == imageMagic, "the counter data image is not initialised");
  return *image;
}

CUpti_RangeProfiler_Object &checked(CUpti_RangeProfiler_Object *profiler) {
  require(std::ranges::any_of(profilers(), [&](auto &one) { return &one.second == profiler; }),
          "that is no enabled range profiler");
  require(profiler->context == currentContext(), "the profiler's context must be current");
  return *profiler;
}

} // namespace

void profile(Work &work, CUcontext context) {
  if (!initialised || work.kind != Work::Kernel)
    return;
  const std::scoped_lock lock(mutex);
  const auto found = profilers().find(context);
  if (found == profilers().end() || !found->second.started)
    return;
  require(!work.graph, "kernel replay cannot profile the nodes of a graph");
  std::vector<double> &values = found->second.ranges.emplace_back();
  for (const std::string &metric : found->second.metrics)
    values.push_back(metric == "gpu__time_duration.sum" ? work.nanoseconds : metricValue(metric));
  work.nanoseconds *= option("passes", 1);
  work.hidden = !option("trace-replays");
}

void requireNoProfiler(CUcontext context) {
  const std::scoped_lock lock(mutex);
  require(!profilers().contains(context), "a context was destroyed with its profiler enabled");
}

} // namespace cudadouble

using namespace cudadouble;

CUptiResult cuptiProfilerInitialize(CUpti_Profiler_Initialize_Params *all) {
  CUPTI_ENTRY();
  require(all->structSize == CUpti_Profiler_Initialize_Params_STRUCT_SIZE, "wrong size");
  require(isInitialised(), "the driver must be initialised before the profiler");
  initialised = true;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiDeviceGetChipName(CUpti_Device_GetChipName_Params *all) {
  PROFILER_ENTRY(CUpti_Device_GetChipName_Params);
  all->pChipName = "GH100";
  return all->deviceIndex < size_t(deviceCount()) ? CUPTI_SUCCESS : CUPTI_ERROR_INVALID_PARAMETER;
}

// The real host API would refuse an image that is made up, so this one is empty.
CUptiResult cuptiProfilerGetCounterAvailability(CUpti_Profiler_GetCounterAvailability_Params *all) {
  PROFILER_ENTRY(CUpti_Profiler_GetCounterAvailability_Params);
  require(!profilers().contains(all->ctx), "availability is asked for before profiling starts");
  all->counterAvailabilityImageSize = 0;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiRangeProfilerEnable(CUpti_RangeProfiler_Enable_Params *all) {
  PROFILER_ENTRY(CUpti_RangeProfiler_Enable_Params);
  require(all->ctx && all->ctx->alive, "the range profiler needs a context");
  require(!all->ctx->captures, "the range profiler was enabled during a capture");
  if (std::ranges::any_of(profilers(),
                          [&](auto &one) { return one.first->device == all->ctx->device; }))
    return CUPTI_ERROR_INVALID_OPERATION;
  all->pRangeProfilerObject = &(profilers()[all->ctx] = {all->ctx});
  return CUPTI_SUCCESS;
}

CUptiResult cuptiRangeProfilerDisable(CUpti_RangeProfiler_Disable_Params *all) {
  PROFILER_ENTRY(CUpti_RangeProfiler_Disable_Params);
  require(!checked(all->pRangeProfilerObject).started, "stop the profiler before disabling it");
  profilers().erase(CUcontext(all->pRangeProfilerObject->context));
  return CUPTI_SUCCESS;
}

CUptiResult
cuptiRangeProfilerGetCounterDataSize(CUpti_RangeProfiler_GetCounterDataSize_Params *all) {
  PROFILER_ENTRY(CUpti_RangeProfiler_GetCounterDataSize_Params);
  require(all->maxNumOfRanges && all->maxNumRangeTreeNodes >= all->maxNumOfRanges,
          "there must be a tree node for each range");
  std::vector<std::string> &metrics = checked(all->pRangeProfilerObject).metrics;
  metrics.assign(all->pMetricNames, all->pMetricNames + all->numMetrics);
  // These belong to a device, and not to a context.
  for (const char *unit : {"nvlrx__", "nvltx__", "pcie__", "ctc__"})
    if (std::ranges::any_of(metrics, [&](auto &name) { return name.find(unit) != name.npos; }))
      return CUPTI_ERROR_NOT_SUPPORTED;
  all->counterDataSize = sizeof(Image) + all->maxNumOfRanges * all->numMetrics * sizeof(double);
  return CUPTI_SUCCESS;
}

CUptiResult cuptiRangeProfilerCounterDataImageInitialize(
    CUpti_RangeProfiler_CounterDataImage_Initialize_Params *all) {
  PROFILER_ENTRY(CUpti_RangeProfiler_CounterDataImage_Initialize_Params);
  const size_t metrics = checked(all->pRangeProfilerObject).metrics.size();
  require(metrics, "ask for the size of the counter data image first");
  const Image image{imageMagic, (all->counterDataSize - sizeof image) / sizeof(double) / metrics,
                    0};
  std::memcpy(all->pCounterData, &image, sizeof image);
  return CUPTI_SUCCESS;
}

CUptiResult cuptiRangeProfilerSetConfig(CUpti_RangeProfiler_SetConfig_Params *all) {
  PROFILER_ENTRY(CUpti_RangeProfiler_SetConfig_Params);
  CUpti_RangeProfiler_Object &profiler = checked(all->pRangeProfilerObject);
  require(!profiler.started, "the configuration changed while the profiler ran");
  require(all->range == CUPTI_AutoRange && all->replayMode == CUPTI_KernelReplay,
          "only kernel replay of automatic ranges can profile any program");
  require(all->numNestingLevels == 1 && all->minNestingLevel == 1 && all->targetNestingLevel == 1 &&
              all->passIndex == 0,
          "automatic ranges have one level, and start at pass 0");
  CUpti_Profiler_Host_GetNumOfPasses_Params passes{
      CUpti_Profiler_Host_GetNumOfPasses_Params_STRUCT_SIZE, nullptr, all->configSize,
      const_cast<uint8_t *>(all->pConfig), 0};
  require(!cuptiProfilerHostGetNumOfPasses(&passes) && passes.numOfPasses,
          "the real host API does not accept the configuration image");
  profiler.mostRanges = std::min(all->maxRangesPerPass, imageAt(all->pCounterDataImage).capacity);
  profiler.image = all->pCounterDataImage;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiRangeProfilerStart(CUpti_RangeProfiler_Start_Params *all) {
  PROFILER_ENTRY(CUpti_RangeProfiler_Start_Params);
  CUpti_RangeProfiler_Object &profiler = checked(all->pRangeProfilerObject);
  require(profiler.image && !profiler.started, "only a configured, stopped profiler can start");
  require(!profiler.context->captures, "the range profiler was started during a capture");
  profiler.started = true;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiRangeProfilerPushRange(CUpti_RangeProfiler_PushRange_Params *all) {
  PROFILER_ENTRY(CUpti_RangeProfiler_PushRange_Params);
  require(checked(all->pRangeProfilerObject).started, "only a started profiler takes ranges");
  ++all->pRangeProfilerObject->openRanges;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiRangeProfilerPopRange(CUpti_RangeProfiler_PopRange_Params *all) {
  PROFILER_ENTRY(CUpti_RangeProfiler_PopRange_Params);
  require(checked(all->pRangeProfilerObject).openRanges--, "there is no range to pop");
  return CUPTI_SUCCESS;
}

CUptiResult cuptiRangeProfilerStop(CUpti_RangeProfiler_Stop_Params *all) {
  PROFILER_ENTRY(CUpti_RangeProfiler_Stop_Params);
  CUpti_RangeProfiler_Object &profiler = checked(all->pRangeProfilerObject);
  require(profiler.started && !profiler.openRanges, "pop all ranges, then stop the profiler");
  synchronise(profiler.context);
  profiler.started = false;
  all->isAllPassSubmitted = 1;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiRangeProfilerDecodeData(CUpti_RangeProfiler_DecodeData_Params *all) {
  PROFILER_ENTRY(CUpti_RangeProfiler_DecodeData_Params);
  CUpti_RangeProfiler_Object &profiler = checked(all->pRangeProfilerObject);
  require(!profiler.started, "stop the profiler before decoding");
  Image &image = imageAt(profiler.image);
  all->numOfRangeDropped = 0;
  for (const std::vector<double> &values : profiler.ranges)
    if (image.ranges < profiler.mostRanges)
      std::ranges::copy(values, image.values() + image.ranges++ * values.size());
    else
      ++all->numOfRangeDropped;
  profiler.ranges.clear();
  return CUPTI_SUCCESS;
}

CUptiResult
cuptiRangeProfilerGetCounterDataInfo(CUpti_RangeProfiler_GetCounterDataInfo_Params *all) {
  PROFILER_ENTRY(CUpti_RangeProfiler_GetCounterDataInfo_Params);
  all->numTotalRanges = imageAt(all->pCounterDataImage).ranges;
  return CUPTI_SUCCESS;
}

CUptiResult
cuptiProfilerHostEvaluateToGpuValues(CUpti_Profiler_Host_EvaluateToGpuValues_Params *all) {
  PROFILER_ENTRY(CUpti_Profiler_Host_EvaluateToGpuValues_Params);
  Image &image = imageAt(all->pCounterDataImage);
  require(all->pHostObject && all->rangeIndex < image.ranges, "there is no such range");
  std::copy_n(image.values() + all->rangeIndex * all->numMetrics, all->numMetrics,
              all->pMetricValues);
  return CUPTI_SUCCESS;
}
