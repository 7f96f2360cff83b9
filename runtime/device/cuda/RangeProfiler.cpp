#include "runtime/device/cuda/RangeProfiler.h"

#include "runtime/device/cuda/Contexts.h"

/// Declares the parameters of a function that takes the profiler.
#define PARAMETERS(name, function, lastField)                                                      \
  PRAGMETER_CUPTI_PARAMETERS(name, RangeProfiler_##function, lastField);                           \
  (name).pRangeProfilerObject = profiler

namespace pragmeter::cupti {
namespace {

/// More than the one that is wanted, so that a stray range shows.
constexpr size_t mostRanges = 2;

} // namespace

RangeProfiler::RangeProfiler(CUcontext context, const MetricPlan &plan)
    : context(context), plan(plan), names(pointersTo(plan.names)) {
  PRAGMETER_CUPTI_PARAMETERS(enable, RangeProfiler_Enable, pRangeProfilerObject);
  enable.ctx = context;
  PRAGMETER_CUPTI_CHECK(cuptiRangeProfilerEnable, &enable);
  profiler = enable.pRangeProfilerObject;
}

RangeProfiler::~RangeProfiler() {
  const InContext current(context);
  PARAMETERS(disable, Disable, pRangeProfilerObject);
  library.cuptiRangeProfilerDisable(&disable);
}

void RangeProfiler::resetCounterData() {
  if (counterData.empty()) {
    PARAMETERS(size, GetCounterDataSize, counterDataSize);
    size.pMetricNames = names.data();
    size.numMetrics = names.size();
    size.maxNumOfRanges = size.maxNumRangeTreeNodes = mostRanges;
    PRAGMETER_CUPTI_CHECK(cuptiRangeProfilerGetCounterDataSize, &size);
    counterData.resize(size.counterDataSize);
  }
  PARAMETERS(reset, CounterDataImage_Initialize, pCounterData);
  reset.counterDataSize = counterData.size();
  reset.pCounterData = counterData.data();
  PRAGMETER_CUPTI_CHECK(cuptiRangeProfilerCounterDataImageInitialize, &reset);
}

void RangeProfiler::start() {
  resetCounterData();
  PARAMETERS(configure, SetConfig, targetNestingLevel);
  configure.configSize = plan.configuration.size();
  configure.pConfig = plan.configuration.data();
  configure.counterDataImageSize = counterData.size();
  configure.pCounterDataImage = counterData.data();
  configure.range = CUPTI_AutoRange;
  configure.replayMode = CUPTI_KernelReplay;
  configure.maxRangesPerPass = mostRanges;
  configure.numNestingLevels = configure.minNestingLevel = configure.targetNestingLevel = 1;
  PRAGMETER_CUPTI_CHECK(cuptiRangeProfilerSetConfig, &configure);
  PARAMETERS(start, Start, pRangeProfilerObject);
  PRAGMETER_CUPTI_CHECK(cuptiRangeProfilerStart, &start);
  // Automatic ranges should not need this, but are reported to stay empty without it.
  PARAMETERS(push, PushRange, pRangeName);
  push.pRangeName = "launch";
  library.cuptiRangeProfilerPushRange(&push);
}

void RangeProfiler::stop() {
  library.cuCtxSynchronize();
  PARAMETERS(pop, PopRange, pRangeProfilerObject);
  library.cuptiRangeProfilerPopRange(&pop);
  PARAMETERS(stop, Stop, isAllPassSubmitted);
  PRAGMETER_CUPTI_CHECK(cuptiRangeProfilerStop, &stop);
  allPassesRan = stop.isAllPassSubmitted;
}

std::vector<double> RangeProfiler::evaluate() {
  PARAMETERS(decode, DecodeData, numOfRangeDropped);
  PRAGMETER_CUPTI_CHECK(cuptiRangeProfilerDecodeData, &decode);
  PRAGMETER_CUPTI_PARAMETERS(found, RangeProfiler_GetCounterDataInfo, numTotalRanges);
  found.pCounterDataImage = counterData.data();
  found.counterDataImageSize = counterData.size();
  PRAGMETER_CUPTI_CHECK(cuptiRangeProfilerGetCounterDataInfo, &found);
  if (!allPassesRan || decode.numOfRangeDropped || found.numTotalRanges != 1)
    return {};

  std::vector<double> values(names.size());
  PRAGMETER_CUPTI_PARAMETERS(evaluate, Profiler_Host_EvaluateToGpuValues, pMetricValues);
  evaluate.pHostObject = plan.host.get();
  evaluate.pCounterDataImage = counterData.data();
  evaluate.counterDataImageSize = counterData.size();
  evaluate.ppMetricNames = names.data();
  evaluate.numMetrics = names.size();
  evaluate.pMetricValues = values.data();
  PRAGMETER_CUPTI_CHECK(cuptiProfilerHostEvaluateToGpuValues, &evaluate);
  return values;
}

} // namespace pragmeter::cupti
