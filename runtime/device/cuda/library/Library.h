// The CUDA driver and libcupti, loaded only in programs that use CUDA.
#pragma once

#include <cupti.h>
#include <cupti_profiler_host.h>
#include <cupti_profiler_target.h>
#include <cupti_range_profiler.h>
#include <cupti_target.h>
#include <string>

#define PRAGMETER_DRIVER_FUNCTIONS(X)                                                              \
  X(cuInit)                                                                                        \
  X(cuDriverGetVersion)                                                                            \
  X(cuGetErrorName)                                                                                \
  X(cuDeviceGet)                                                                                   \
  X(cuDeviceGetCount)                                                                              \
  X(cuDeviceGetName)                                                                               \
  X(cuDeviceGetAttribute)                                                                          \
  X(cuDevicePrimaryCtxRetain)                                                                      \
  X(cuCtxPushCurrent_v2)                                                                           \
  X(cuCtxPopCurrent_v2)                                                                            \
  X(cuCtxSynchronize)                                                                              \
  X(cuEventCreate)                                                                                 \
  X(cuEventQuery)                                                                                  \
  X(cuEventDestroy_v2)                                                                             \
  X(cuGraphGetNodes)                                                                               \
  X(cuGraphNodeGetType)                                                                            \
  X(cuFuncGetAttribute)                                                                            \
  X(cuKernelGetFunction)                                                                           \
  X(cuOccupancyMaxActiveBlocksPerMultiprocessor)

#define PRAGMETER_CUPTI_FUNCTIONS(X)                                                               \
  X(cuptiGetResultString)                                                                          \
  X(cuptiGetCallbackName)                                                                          \
  X(cuptiGetDeviceId)                                                                              \
  X(cuptiSubscribe)                                                                                \
  X(cuptiUnsubscribe)                                                                              \
  X(cuptiEnableCallback)                                                                           \
  X(cuptiSetThreadIdType)                                                                          \
  X(cuptiActivityRegisterTimestampCallback)                                                        \
  X(cuptiActivityRegisterCallbacks)                                                                \
  X(cuptiActivityConfigureUnifiedMemoryCounter)                                                    \
  X(cuptiActivityEnable)                                                                           \
  X(cuptiActivityDisable)                                                                          \
  X(cuptiActivityEnableRuntimeApi)                                                                 \
  X(cuptiActivityEnableDriverApi)                                                                  \
  X(cuptiActivityFlushAll)                                                                         \
  X(cuptiActivityGetNextRecord)                                                                    \
  X(cuptiActivityGetNumDroppedRecords)

// Most of these came in CUDA 12.6 Update 2, and tracing needs none.
#define PRAGMETER_PROFILER_FUNCTIONS(X)                                                            \
  X(cuptiProfilerInitialize)                                                                       \
  X(cuptiDeviceGetChipName)                                                                        \
  X(cuptiProfilerGetCounterAvailability)                                                           \
  X(cuptiProfilerHostInitialize)                                                                   \
  X(cuptiProfilerHostDeinitialize)                                                                 \
  X(cuptiProfilerHostGetSupportedChips)                                                            \
  X(cuptiProfilerHostGetMetricProperties)                                                          \
  X(cuptiProfilerHostConfigAddMetrics)                                                             \
  X(cuptiProfilerHostGetConfigImageSize)                                                           \
  X(cuptiProfilerHostGetConfigImage)                                                               \
  X(cuptiProfilerHostGetNumOfPasses)                                                               \
  X(cuptiProfilerHostEvaluateToGpuValues)                                                          \
  X(cuptiRangeProfilerEnable)                                                                      \
  X(cuptiRangeProfilerDisable)                                                                     \
  X(cuptiRangeProfilerGetCounterDataSize)                                                          \
  X(cuptiRangeProfilerCounterDataImageInitialize)                                                  \
  X(cuptiRangeProfilerSetConfig)                                                                   \
  X(cuptiRangeProfilerStart)                                                                       \
  X(cuptiRangeProfilerPushRange)                                                                   \
  X(cuptiRangeProfilerPopRange)                                                                    \
  X(cuptiRangeProfilerStop)                                                                        \
  X(cuptiRangeProfilerDecodeData)                                                                  \
  X(cuptiRangeProfilerGetCounterDataInfo)

/// Declares the parameters of a profiler function. Their size is that of CUDA 12.6, up to
/// `lastField`, so that any libcupti takes them, whichever headers we were built with.
#define PRAGMETER_CUPTI_PARAMETERS(name, type, lastField)                                          \
  CUpti_##type##_Params name{};                                                                    \
  (name).structSize = CUPTI_PROFILER_STRUCT_SIZE(CUpti_##type##_Params, lastField)

/// Calls a function of CUPTI, and throws Failure if it fails.
#define PRAGMETER_CUPTI_CHECK(function, ...)                                                       \
  pragmeter::cupti::check(pragmeter::cupti::library.function(__VA_ARGS__), #function)

namespace pragmeter::cupti {

constexpr uint32_t cupti13_0 = 130000, cupti13_1 = 130100;
constexpr const char *switchedOff = "PRAGMETER_CUPTI is off; unset it to measure the GPU";

struct Library {
#define PRAGMETER_DECLARE(name) decltype(&::name) name = nullptr; // NOLINT(bugprone-macro-*)
  PRAGMETER_DRIVER_FUNCTIONS(PRAGMETER_DECLARE)
  PRAGMETER_DECLARE(cuCtxRecordEvent) ///< Null with a driver older than CUDA 12.5.
  PRAGMETER_CUPTI_FUNCTIONS(PRAGMETER_DECLARE)
  PRAGMETER_PROFILER_FUNCTIONS(PRAGMETER_DECLARE) ///< Null before loadProfiler().
#undef PRAGMETER_DECLARE
  void (*free)(void *) = nullptr; ///< The program's, which CUPTI uses and we otherwise bypass.
  int driverVersion = 0;          ///< The newest CUDA that it runs, as 12060 for 12.6.
  uint32_t cuptiVersion = 0;
};
extern Library library;

struct Failure {
  std::string reason; ///< With the remedy, as the second half of a sentence.
  CUptiResult result = CUPTI_ERROR_UNKNOWN;
};

/// Loads the driver and calls nothing in it.
bool driverExists();
/// False unless it is loaded and cuInit has been called, or it is the toolkit's stub.
bool driverHasStarted();

// These throw Failure. None of them calls cuInit, which is the program's to do.
void loadDriver();
/// Which libraries are first tried in a child process, which takes a tenth of a second.
enum class Probing { Suspects, All };
/// The one at `path`, or else the newest that the driver runs and with which `attach` succeeds.
/// That may be null. If it throws, it must have left CUPTI as it found it.
void loadCupti(const std::string &path, Probing probing, void (*attach)());
/// Finds the profiler functions, and loads what they need beyond libcupti.
void loadProfiler();
/// Whether the CUPTI that is loaded can trace a GPU of that compute capability.
void checkCapability(int major, int minor);
void check(CUptiResult result, const char *function);

std::string describeDriverVersion();
std::string describeCuptiVersion();

} // namespace pragmeter::cupti
