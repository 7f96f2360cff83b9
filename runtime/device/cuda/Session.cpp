#include "runtime/device/cuda/Session.h"

#include "runtime/device/Source.h"
#include "runtime/device/cuda/Buffers.h"
#include "runtime/device/cuda/Calls.h"
#include "runtime/device/cuda/Contexts.h"
#include "runtime/device/cuda/Origins.h"
#include "runtime/device/cuda/Replay.h"
#include "runtime/device/cuda/Tracer.h"
#include "runtime/device/cuda/library/Timestamps.h"
#include "runtime/device/sync/Gpu.h"
#include "runtime/process/Process.h"
#include "runtime/system/LoadedFiles.h"
#include "runtime/system/SystemCalls.h"

#include <unistd.h>

namespace pragmeter::cupti {
namespace {

// A synchronisation is timed by the record of its call, and so needs no kind of its own.
constexpr CUpti_ActivityKind requiredKinds[] = {
    CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, CUPTI_ACTIVITY_KIND_MEMCPY,
    CUPTI_ACTIVITY_KIND_MEMCPY2,           CUPTI_ACTIVITY_KIND_MEMSET,
    CUPTI_ACTIVITY_KIND_RUNTIME,           CUPTI_ACTIVITY_KIND_DRIVER};

constinit Mutex flushMutex;
constinit std::atomic<uint64_t> tracingSince = 0;
constinit std::atomic<CUptiResult> unifiedMemoryResult = CUPTI_SUCCESS;

/// Of two clients in one process, the second fails, and that must not be the program.
bool claimsCupti(std::string_view symbol) {
  return symbol.starts_with("cuptiSubscribe") || symbol == "cuptiActivityRegisterCallbacks";
}

void trace(CUpti_SubscriberHandle subscriber) {
  PRAGMETER_CUPTI_CHECK(cuptiSetThreadIdType, CUPTI_ACTIVITY_THREAD_ID_TYPE_SYSTEM);
  chooseTimestamps();
  lendBuffers();
  for (const CUpti_ActivityKind kind : requiredKinds)
    PRAGMETER_CUPTI_CHECK(cuptiActivityEnable, kind);
  // Without these, compiling and loading count as part of the calls that cause them.
  library.cuptiActivityEnable(CUPTI_ACTIVITY_KIND_OVERHEAD);
  library.cuptiActivityEnable(CUPTI_ACTIVITY_KIND_JIT);
  watchCalls(subscriber);
}

void attach() {
  CUpti_SubscriberHandle subscriber = nullptr;
  PRAGMETER_CUPTI_CHECK(cuptiSubscribe, &subscriber, onCallback, nullptr);
  try {
    trace(subscriber);
  } catch (...) {
    for (const CUpti_ActivityKind kind : requiredKinds)
      library.cuptiActivityDisable(kind);
    library.cuptiUnsubscribe(subscriber);
    throw;
  }
}

void start() {
  loadDriver();
  const std::string &chosen = settings().cuptiLibrary;
  if (const char *call = chosen.empty() ? findImport(claimsCupti, "libcupti") : nullptr)
    throw Failure{std::string("the program can use CUPTI itself (") + call +
                  "), and only one of us may; if it does not in this run, name its libcupti in "
                  "PRAGMETER_CUPTI"};
  origins = new Origins;
  loadCupti(chosen, Probing::Suspects, attach);
}

void finish() {
  if (!isTracing())
    return;
  const OwnWork own;
  try {
    suspendReplay();
    waitForAllContexts();
  } catch (const std::bad_alloc &) { // NOLINT(bugprone-empty-catch): what still runs is untimed.
  }
  const std::scoped_lock lock(flushMutex);
  if (!isTracing())
    return;
  library.cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
  countDroppedRecords();
  state = State::Finished;
}

void flush(Flush which) {
  if (which == Flush::Final)
    finish();
  else if (which == Flush::Finished || buffersPileUp())
    flushFinished();
}

CUptiResult traceUnifiedMemory() {
  const auto counter = [](CUpti_ActivityUnifiedMemoryCounterKind kind) {
    return CUpti_ActivityUnifiedMemoryCounterConfig{
        CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_SCOPE_PROCESS_ALL_DEVICES, kind, 0, 1};
  };
  CUpti_ActivityUnifiedMemoryCounterConfig counters[] = {
      counter(CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_HTOD),
      counter(CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOH),
      counter(CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOD),
      counter(CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_GPU_PAGE_FAULT),
      counter(CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_CPU_PAGE_FAULT_COUNT)};
  // Tracing the last two can slow a program by 70%, which would pass for its own time.
  const bool faults = settings().gpuPageFaults;
  CUptiResult error = library.cuptiActivityConfigureUnifiedMemoryCounter(
      counters, std::size(counters) - (faults ? 0 : 2));
  if (!error)
    error = library.cuptiActivityEnable(CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER);
  if (!error && faults)
    Delivery().beginCountingFaults();
  return error;
}

std::string nameOf(CUptiResult error) {
  const char *name = nullptr;
  library.cuptiGetResultString(error, &name);
  return name ? name : "error " + std::to_string(error);
}

/// Says it the first time only, which is all that costs anything.
template <typename Text> void noteOnce(std::atomic<bool> &said, Text text) noexcept {
  if (said || said.exchange(true))
    return;
  const OverheadGuard guard;
  try {
    noteDevices(text());
  } catch (const std::bad_alloc &) {
    said = false;
  }
}

constinit std::atomic<bool> saidUnmeasured = false;

/// CUPTI holds back a whole buffer for one kernel in it that still runs.
uint64_t stillDue() { return isTracing() ? origins->callsWithoutRecord() : 0; }

/// A child may start CUDA, and with it CUPTI, only if its parent had not.
bool continuesAfterFork() { return state == State::Off; }

constexpr DeviceSource source{.api = DeviceApi::Cuda,
                              .flush = flush,
                              .continuesAfterFork = continuesAfterFork,
                              .stillDue = stillDue};

void addTimeSince(uint64_t start, HostActivity activity) {
  const HostRecord record{currentCharge(), uint32_t(kernelThreadId()), activity, start,
                          readClock()};
  Delivery().add(record);
}

} // namespace

constinit std::atomic<State> state = State::Off;

void flushFinished() {
  if (!isTracing() || isDecoding() || openCaptures)
    return;
  const std::scoped_lock lock(flushMutex);
  if (isTracing())
    library.cuptiActivityFlushAll(0);
}

void finishAtExit() {
  static constinit std::atomic<bool> registered = false;
  if (!registered.exchange(true))
    std::atexit(finish);
}

void onDriverStarted() { addTimeSince(tracingSince, HostActivity::Initialisation); }

void onContextInUse() {
  static constinit std::atomic<bool> seen = false;
  if (seen.exchange(true))
    return;
  unifiedMemoryResult = traceUnifiedMemory();
  // Creating a context registers further handlers. The earlier call of ours then does nothing.
  std::atexit(finish);
}

void onFatalError(CUptiResult error) {
  state = State::Failed;
  noteDevices("GPU figures are incomplete: CUPTI stopped part of the way, with " + nameOf(error));
}

void abandonTracing(const Failure &failure) {
  state = State::Failed;
  withdrawDeviceSource(DeviceApi::Cuda);
  noteDevices("GPU figures are unknown: " + failure.reason);
}

void noticeManagedMemory() {
  static constinit std::atomic<bool> said = false;
  if (const CUptiResult error = unifiedMemoryResult)
    noteOnce(said, [&] {
      return "Migrations of unified memory are unknown, and count as time of the code that waits "
             "for them: CUPTI cannot trace them here (" +
             nameOf(error) + ")";
    });
}

void noticeUnmeasuredWork() {
  if (state == State::Forked)
    noteOnce(saidUnmeasured, [] {
      return "GPU figures are unknown in a child that was forked after CUDA had started: CUPTI "
             "does not survive that; fork sooner, or have the child call exec";
    });
  else if (state == State::Finished)
    noteOnce(saidUnmeasured, [] {
      return "GPU work of late exit handlers or static destructors is left out: CUDA may shut "
             "down before it ends";
    });
}

void expectTracing() noexcept { expectDeviceSource(source); }

bool startTracing(Instant clock, uint64_t began, std::string &problem) noexcept try {
  adoptClock(clock);
  start();
  pthread_atfork(nullptr, nullptr, [] { state = State::Forked, saidUnmeasured = false; });
  wantsReplay = !settings().gpuMetrics.empty();
  addDeviceSource(source);
  if (isThreadMeasured())
    addTimeSince(began, HostActivity::Profiler);
  tracingSince = readClock();
  state = State::Tracing;
  return true;
} catch (Failure &failure) {
  problem = std::move(failure.reason);
  return false;
} catch (const std::bad_alloc &) {
  problem = "memory ran out"; // Short enough to need none.
  return false;
}

} // namespace pragmeter::cupti
