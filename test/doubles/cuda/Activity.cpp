// The double of CUPTI's activity API: which records are made. Buffers.cpp delivers them.
#include "test/doubles/cuda/Cupti.h"

#include <atomic>
#include <ctime>
#include <pthread.h>
#include <unistd.h>

namespace cudadouble {
namespace {

// The real record walker steps by the sizes of its own release.
#if CUPTI_API_VERSION >= 130200
using KernelRecord = CUpti_ActivityKernel11;
#elif CUPTI_API_VERSION >= 130000
using KernelRecord = CUpti_ActivityKernel10;
#else
using KernelRecord = CUpti_ActivityKernel9;
#endif
#if CUPTI_API_VERSION >= 26
using CopyRecord = CUpti_ActivityMemcpy6;
using UnifiedRecord = CUpti_ActivityUnifiedMemoryCounter3;
#else
using CopyRecord = CUpti_ActivityMemcpy5;
using UnifiedRecord = CUpti_ActivityUnifiedMemoryCounter2;
#endif

constinit std::atomic<bool> enabled[CUPTI_ACTIVITY_KIND_COUNT] = {};
constinit std::atomic<bool> untraced[2][2048] = {}; ///< By API and function.
constinit std::atomic<bool> anyEnabled = false, systemThreadIds = false;
constinit std::atomic<uint32_t> unifiedCounters = 0;
constinit std::atomic<uint64_t> kernelCount = 0;
constinit std::atomic<bool> hasToolsClock = false;

int64_t realtimeLead() {
  timespec time{};
  clock_gettime(CLOCK_REALTIME, &time);
  return int64_t(time.tv_sec * 1'000'000'000 + time.tv_nsec - now());
}

/// CUPTI's own clock is CLOCK_REALTIME. The lead is kept until that is set, so that spans stay
/// exact.
uint64_t stamp(uint64_t time) {
  if (hasToolsClock || !time)
    return time;
  static constinit std::atomic<int64_t> lead = 0;
  constexpr int64_t noise = 20'000;
  if (std::abs(realtimeLead() - lead) > noise) {
    int64_t best = INT64_MIN; // An interruption only makes it smaller.
    for (int attempt = 0; attempt < 20; ++attempt)
      best = std::max(best, realtimeLead());
    if (std::abs(best - lead) > noise)
      lead = best;
  }
  return time + lead;
}

/// 1 if this CUPTI refuses the GPU, and 2 if it only records nothing of it.
uint64_t troubleWithVolta() { return version() >= 130000 ? option("volta") : 0; }

// Without system calls, which would slow the code that the benchmarks time. A child never asks.
uint32_t processId() {
  static const uint32_t id = getpid();
  return id;
}
uint32_t threadId() {
  static thread_local const uint32_t id = gettid();
  return systemThreadIds ? id : uint32_t(pthread_self());
}

template <typename Record> void add(Record record, CUpti_ActivityKind kind, const Work &work) {
  record.kind = kind;
  record.start = stamp(work.start);
  record.end = stamp(work.end);
  if constexpr (requires { record.correlationId; }) {
    record.deviceId = work.device;
    record.streamId = work.stream;
    record.graphId = work.graph;
    record.correlationId = work.correlation;
  }
  if (enabled[kind])
    addRecord(&record, sizeof record, work.end, offsetof(Record, start), work.device);
}

void recordKernel(Work work) {
  static const uint64_t dropEvery = option("drop"), untimedEvery = option("untimed");
  const uint64_t number = dropEvery || untimedEvery ? ++kernelCount : 0;
  if (work.hidden)
    return;
  if (dropEvery && number % dropEvery == 0)
    return dropRecord();
  // NVIDIA's notes say that this can happen from 12.6 Update 2 to 13.0. Here it always does.
  if ((hasToolsClock && version() < 130100) || (untimedEvery && number % untimedEvery == 0))
    work.start = work.end = 0;
  KernelRecord record{};
  const CUfunc_st &function = *work.function;
  record.name = function.name.c_str();
  record.cacheConfig.config = {function.cachePreference, function.cachePreference};
  record.isSharedMemoryCarveoutRequested = function.carveout >= 0;
  record.sharedMemoryCarveoutRequested = std::max(function.carveout, 0);
  record.shmemLimitConfig =
      function.largeSharedMemory ? CUPTI_FUNC_SHMEM_LIMIT_OPTIN : CUPTI_FUNC_SHMEM_LIMIT_DEFAULT;
  record.registersPerThread = work.registers;
  record.staticSharedMemory = work.staticShared;
  record.dynamicSharedMemory = work.dynamicShared;
  record.gridX = work.grid.x, record.gridY = work.grid.y, record.gridZ = work.grid.z;
  record.blockX = work.block.x, record.blockY = work.block.y, record.blockZ = work.block.z;
  add(record, CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, work);
}

void recordCopy(const Work &work) {
  if (work.direction == CUPTI_ACTIVITY_MEMCPY_KIND_PTOP) {
    CUpti_ActivityMemcpyPtoP4 record{};
    record.copyKind = work.direction;
    record.bytes = work.bytes;
    record.srcDeviceId = work.device;
    record.dstDeviceId = work.peer;
    return add(record, CUPTI_ACTIVITY_KIND_MEMCPY2, work);
  }
  CopyRecord record{};
  record.copyKind = work.direction;
  record.bytes = work.bytes;
  record.runtimeCorrelationId = work.runtimeCorrelation;
  add(record, CUPTI_ACTIVITY_KIND_MEMCPY, work);
}

void recordMigration(const Work &work) {
  const auto count = [&](CUpti_ActivityUnifiedMemoryCounterKind kind, uint64_t value, bool toHost) {
    UnifiedRecord record{};
    record.counterKind = kind;
    record.value = value;
    (toHost ? record.srcId : record.dstId) = work.device;
    if (unifiedCounters >> kind & 1)
      add(record, CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER, work);
  };
  if (work.direction == CUPTI_ACTIVITY_MEMCPY_KIND_HTOD) {
    count(CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_GPU_PAGE_FAULT, 1, true);
    count(CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_HTOD, work.bytes, false);
  } else {
    constexpr uint64_t programCounter = 0x401000;
    count(CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_CPU_PAGE_FAULT_COUNT, programCounter, false);
    count(CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOH, work.bytes, true);
  }
}

CUpti_ActivityKind kindOf(const Call &call) {
  return call.domain == CUPTI_CB_DOMAIN_RUNTIME_API ? CUPTI_ACTIVITY_KIND_RUNTIME
                                                    : CUPTI_ACTIVITY_KIND_DRIVER;
}

} // namespace

uint64_t startOfCall() {
  return enabled[CUPTI_ACTIVITY_KIND_RUNTIME] || enabled[CUPTI_ACTIVITY_KIND_DRIVER] ? now() : 0;
}

void recordCall(const Call &call) {
  static const bool outerOnly = option("outer-calls");
  if ((outerOnly && call.outer) || !enabled[kindOf(call)] || !call.start ||
      untraced[call.domain == CUPTI_CB_DOMAIN_DRIVER_API][call.id])
    return;
  const CUpti_ActivityAPI record{
      kindOf(call), call.id,    stamp(call.start), stamp(now()),
      processId(),  threadId(), call.correlation,  uint32_t(call.result)};
  addRecord(&record, sizeof record);
}

void recordWork(const Work &work) {
  static const bool blind = troubleWithVolta();
  if (blind)
    return;
  switch (work.kind) {
  case Work::Kernel:
    return recordKernel(work);
  case Work::Copy:
    return recordCopy(work);
  case Work::Migration:
    return recordMigration(work);
  case Work::Memset:
    CUpti_ActivityMemset4 record{};
    record.bytes = work.bytes;
    return add(record, CUPTI_ACTIVITY_KIND_MEMSET, work);
  }
}

// Loading the module takes all the time, and compiling the middle of it. Three records tell of it.
// A fourth, of a wait meanwhile, comes with memory that the tool must free.
void recordCompilation(uint64_t start, uint64_t end, uint32_t correlation) {
  const uint64_t margin = (end - start) / 4;
  CUpti_ActivityJit2 jit{};
  jit.kind = CUPTI_ACTIVITY_KIND_JIT;
  jit.threadId = threadId();
  CUpti_ActivityOverhead3 overhead{};
  overhead.kind = CUPTI_ACTIVITY_KIND_OVERHEAD;
  overhead.objectKind = CUPTI_ACTIVITY_OBJECT_THREAD;
  overhead.objectId.pt = {processId(), threadId()};
  const auto addSpan = [&](auto &record, uint64_t inset) {
    record.start = stamp(start + inset);
    record.end = stamp(end - inset);
    record.correlationId = correlation;
    if (enabled[record.kind])
      addRecord(&record, sizeof record);
  };
  addSpan(jit, margin);
  overhead.overheadKind = CUPTI_ACTIVITY_OVERHEAD_DRIVER_COMPILER;
  addSpan(overhead, margin);
  overhead.overheadKind = CUPTI_ACTIVITY_OVERHEAD_RUNTIME_TRIGGERED_MODULE_LOADING;
  addSpan(overhead, 0);
  overhead.overheadKind = CUPTI_ACTIVITY_OVERHEAD_COMMAND_BUFFER_FULL;
  overhead.overheadData = std::calloc(1, sizeof(CUpti_ActivityOverheadCommandBufferFullData));
  addSpan(overhead, margin);
}

bool tracesPageFaults() {
  return unifiedCounters & (1U << CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_GPU_PAGE_FAULT |
                            1U << CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_CPU_PAGE_FAULT_COUNT);
}

void stopRecording() {
  flush(true);
  for (auto &kind : enabled)
    kind = false;
}

} // namespace cudadouble

using namespace cudadouble;

CUptiResult cuptiActivityRegisterTimestampCallback(CUpti_TimestampCallbackFunc clock) {
  CUPTI_ENTRY();
  require(!anyEnabled, "the timestamp callback must come before any kind is enabled");
  useClock(clock);
  hasToolsClock = true;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiSetThreadIdType(CUpti_ActivityThreadIdType type) {
  CUPTI_ENTRY();
  require(!anyEnabled, "the type of thread ids must not change during a session");
  systemThreadIds = type == CUPTI_ACTIVITY_THREAD_ID_TYPE_SYSTEM;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc request,
                                           CUpti_BuffersCallbackCompleteFunc complete) {
  CUPTI_ENTRY();
  if (!request || !complete)
    return CUPTI_ERROR_INVALID_PARAMETER;
  setBufferCallbacks(request, complete);
  return CUPTI_SUCCESS;
}

CUptiResult
cuptiActivityConfigureUnifiedMemoryCounter(CUpti_ActivityUnifiedMemoryCounterConfig *all,
                                           uint32_t count) {
  CUPTI_ENTRY();
  require(isInitialised(), "unified memory counters are configured after the driver's start");
  for (uint32_t index = 0; index < count; ++index)
    unifiedCounters |= uint32_t(all[index].enable != 0) << all[index].kind;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityEnable(CUpti_ActivityKind kind) {
  CUPTI_ENTRY();
  require(hasBufferCallbacks(), "buffer callbacks must be registered before a kind is enabled");
  require(kind != CUPTI_ACTIVITY_KIND_KERNEL, "the kind KERNEL makes kernels run one at a time");
  require(kind != CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER || unifiedCounters,
          "unified memory counters must be configured before they are enabled");
  if (troubleWithVolta() == 1)
    return CUPTI_ERROR_NOT_SUPPORTED;
  anyEnabled = enabled[kind] = true;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityDisable(CUpti_ActivityKind kind) {
  CUPTI_ENTRY();
  enabled[kind] = false;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityEnableRuntimeApi(CUpti_CallbackId id, uint8_t enable) {
  CUPTI_ENTRY();
  require(enabled[CUPTI_ACTIVITY_KIND_RUNTIME], "enabling the kind RUNTIME later would undo this");
  untraced[0][id] = !enable;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityEnableDriverApi(CUpti_CallbackId id, uint8_t enable) {
  CUPTI_ENTRY();
  require(enabled[CUPTI_ACTIVITY_KIND_DRIVER], "enabling the kind DRIVER later would undo this");
  untraced[1][id] = !enable;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityFlushAll(uint32_t flag) {
  CUPTI_ENTRY();
  require(!hasShutDown(), "records were flushed after the driver had shut down");
  if (!hasBufferCallbacks())
    return CUPTI_ERROR_INVALID_OPERATION;
  flush(flag & CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityGetNumDroppedRecords(CUcontext, uint32_t, size_t *dropped) {
  CUPTI_ENTRY();
  *dropped = takeDroppedCount();
  return CUPTI_SUCCESS;
}
