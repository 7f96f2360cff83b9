#include "test/doubles/cuda/Machine.h"

#include "test/doubles/cuda/Control.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <dlfcn.h>
#include <map>
#include <mutex>
#include <unistd.h>
#include <utility>

namespace cudadouble {
namespace {

enum Inside { Program, ToolCallback, BufferCallback };

struct Thread {
  Call *call = nullptr;
  int inside = Program;
  uint64_t kernelNanoseconds = 1000;
  int registers = 32, staticShared = 0;
  std::vector<CUcontext> *contexts = nullptr; // Outlives the thread's destructors.
  std::map<std::string, double> *metrics = nullptr;
  CUstream ownStream = nullptr;
};
constinit thread_local Thread thread;

constexpr int mostDevices = 16;
constinit std::mutex timelineMutex, setupMutex;
constinit const Observer *observer = nullptr;
constinit std::atomic<uint32_t> lastCorrelation = 0, lastId = 0;
constinit std::atomic<pid_t> initialisedIn = 0;
constinit std::atomic<bool> shutDown = false;
constinit std::atomic<int> visibleDevices = -1;
constinit CUcontext primaries[mostDevices] = {};

uint64_t systemClock() {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return uint64_t(time.tv_sec) * 1'000'000'000 + time.tv_nsec;
}
constinit uint64_t (*chosenClock)() = systemClock;

/// The system's time and the chosen clock's, from the least disturbed of several tries.
std::pair<uint64_t, uint64_t> readBothClocks() {
  std::pair<uint64_t, uint64_t> best;
  uint64_t narrowest = UINT64_MAX;
  for (int attempt = 0; attempt < 50; ++attempt) {
    const uint64_t before = systemClock(), chosen = now(), width = systemClock() - before;
    if (width < narrowest)
      narrowest = width, best = {before + width / 2, chosen};
  }
  return best;
}

bool logs() {
  static const bool wanted = option("log");
  return wanted;
}

void announce(CUpti_CallbackIdResource what, CUcontext context) {
  if (observer)
    observer->resource(what, context);
}

void start(CUctx_st &context, int device) {
  context = {
      .device = device, .id = ++lastId, .alive = true, .defaultStream = {&context, ++lastId}};
  contextStack().push_back(&context);
  announce(CUPTI_CBID_RESOURCE_CONTEXT_CREATED, &context);
  contextStack().pop_back();
}

void compile(CUfunction function) {
  static const uint64_t nanoseconds = option("jit");
  if (!nanoseconds || std::atomic_ref(function->loaded).exchange(true))
    return;
  const uint64_t start = now(), end = start + nanoseconds;
  waitUntil(end);
  if (observer)
    observer->compiled(start, end, thread.call->correlation);
}

/// The list ends at the first entry that names no device.
int countVisibleDevices() {
  const int installed = std::min<int>(option("devices", 1), mostDevices);
  const char *next = std::getenv("CUDA_VISIBLE_DEVICES");
  if (!next)
    return installed;
  int count = 0;
  for (char *end = nullptr; count < installed; next = end + (*end == ','), ++count)
    if (const long device = std::strtol(next, &end, 10);
        end == next || device < 0 || device >= installed)
      break;
  return count;
}

/// A real driver has room for only so much work, and a call that finds none waits.
void waitForRoom(uint64_t endOfLatest) {
  static const uint64_t room = option("queue");
  static auto &ends = *new std::vector<uint64_t>(room);
  static uint64_t count = 0;
  if (!room)
    return;
  std::unique_lock lock(timelineMutex);
  const uint64_t endOfOldest = std::exchange(ends[count++ % room], endOfLatest);
  lock.unlock();
  if (endOfOldest)
    waitUntil(endOfOldest);
}

void queue(Work work, CUstream stream) {
  static const uint64_t gap = option("gap"), blockCost = option("block-cost");
  CUcontext context = stream->context;
  require(context->alive, "work was given to a context that is destroyed");
  if (work.kind == Work::Kernel) {
    compile(work.function);
    if (observer)
      work.nanoseconds += blockCost * work.grid.x * work.grid.y * work.grid.z / 1000;
    if (logs())
      std::printf("kernel %s grid=%u,%u,%u block=%u,%u,%u shared=%d%s\n",
                  work.function->name.c_str(), work.grid.x, work.grid.y, work.grid.z, work.block.x,
                  work.block.y, work.block.z, work.dynamicShared, work.graph ? " in a graph" : "");
  }
  work.device = context->device;
  work.stream = stream->id;
  if (const Call *call = thread.call) {
    work.correlation = call->correlation;
    work.runtimeCorrelation = call->outer ? call->outer->correlation : 0;
  }
  if (observer)
    observer->submitting(work, context);
  {
    const std::scoped_lock lock(timelineMutex);
    const bool isDefault = stream == &context->defaultStream;
    work.start =
        gap + std::max({now(), stream->busyUntil,
                        isDefault ? context->busyUntil : context->defaultStream.busyUntil});
    stream->busyUntil = work.end = work.start + work.nanoseconds;
    context->busyUntil = std::max(context->busyUntil, work.end);
  }
  if (observer)
    observer->queued(work);
  waitForRoom(work.end);
}

void inject() {
  const char *path = std::getenv("CUDA_INJECTION64_PATH");
  if (!path)
    return;
  void *library = dlopen(path, RTLD_NOW);
  const auto start =
      reinterpret_cast<int (*)()>(library ? dlsym(library, "InitializeInjection") : nullptr);
  require(start && start(), "the injected library must have an InitializeInjection that returns 1");
}

uint64_t locked(const uint64_t &time) {
  const std::scoped_lock lock(timelineMutex);
  return time;
}

} // namespace

Call::Call(CUpti_CallbackDomain domain, CUpti_CallbackId id, const char *name,
           const void *parameters, const char *symbol)
    : domain(domain), id(id), name(name), parameters(parameters), symbol(symbol),
      outer(thread.call) {
  static const bool ownIds = option("own-ids");
  require(thread.inside != BufferCallback, "CUDA was called from a buffer callback");
  correlation = outer && !ownIds ? outer->correlation : ++lastCorrelation;
  thread.call = this;
  if (observer)
    observer->call(*this, CUPTI_API_ENTER);
}

Call::~Call() {
  if (observer)
    observer->call(*this, CUPTI_API_EXIT);
  thread.call = outer;
}

InsideTool::InsideTool(bool mayCallCuda) : before(thread.inside) {
  thread.inside = mayCallCuda ? ToolCallback : BufferCallback;
}
InsideTool::~InsideTool() { thread.inside = before; }

void observe(const Observer &newObserver) { observer = &newObserver; }

uint64_t now() { return chosenClock(); }

void useClock(uint64_t (*clock)()) {
  chosenClock = clock;
  const auto first = readBothClocks();
  usleep(2000);
  const auto last = readBothClocks();
  const double rate = double(last.second - first.second) / double(last.first - first.first);
  require(std::abs(rate - 1) < 0.01, "the timestamp callback must count nanoseconds");
}

double nanosecondsBetween(uint64_t start, uint64_t end) { return double(int64_t(end - start)); }

void waitUntil(uint64_t time) {
  constexpr double oversleep = 200'000;
  for (double left; (left = nanosecondsBetween(now(), time)) > 0;)
    if (left > oversleep)
      usleep(useconds_t((left - oversleep) / 1000));
}

int deviceCount() { return visibleDevices < 0 ? countVisibleDevices() : visibleDevices.load(); }
bool isInitialised() { return initialisedIn; }
bool hasShutDown() { return shutDown; }

CUresult initialise() {
  if (shutDown)
    return CUDA_ERROR_DEINITIALIZED;
  // The driver reads its environment once.
  visibleDevices = deviceCount();
  if (!visibleDevices)
    return CUDA_ERROR_NO_DEVICE;
  // Other threads wait for the start, and the injected library may call back into it.
  static std::recursive_mutex startMutex;
  static bool begun = false;
  const std::scoped_lock lock(startMutex);
  if (begun)
    return initialisedIn && initialisedIn != getpid() ? CUDA_ERROR_NOT_INITIALIZED : CUDA_SUCCESS;
  begun = true;
  inject();
  usleep(1000);
  std::atexit([] { shutDown = true; });
  initialisedIn = getpid();
  announce(CUPTI_CBID_RESOURCE_CU_INIT_FINISHED, nullptr);
  return CUDA_SUCCESS;
}

CUcontext primaryContext(int device) {
  const std::scoped_lock lock(setupMutex);
  CUcontext &context = primaries[device];
  if (!context)
    context = new CUctx_st;
  if (!context->alive)
    start(*context, device);
  return context;
}

CUcontext createContext(int device) {
  auto *context = new CUctx_st;
  start(*context, device);
  return context;
}

void destroyContext(CUcontext context) {
  announce(CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING, context);
  waitUntil(locked(context->busyUntil));
  context->alive = false;
}

void resetDevice(int device) {
  if (primaries[device] && primaries[device]->alive)
    destroyContext(primaries[device]);
}

std::vector<CUcontext> &contextStack() {
  if (!thread.contexts)
    thread.contexts = new std::vector<CUcontext>;
  return *thread.contexts;
}

CUcontext currentContext() { return contextStack().empty() ? nullptr : contextStack().back(); }

CUstream createStream() { return new CUstream_st{currentContext(), ++lastId}; }

CUstream resolve(CUstream stream) {
  if (stream && stream != CU_STREAM_LEGACY && stream != CU_STREAM_PER_THREAD)
    return stream;
  require(currentContext(), "the default stream was used with no current context");
  if (stream != CU_STREAM_PER_THREAD)
    return &currentContext()->defaultStream;
  if (!thread.ownStream || thread.ownStream->context != currentContext())
    thread.ownStream = createStream();
  return thread.ownStream;
}

Work kernel(CUfunction function, dim3 grid, dim3 block, size_t sharedBytes) {
  std::atomic_ref(function->registers).store(thread.registers, std::memory_order_relaxed);
  std::atomic_ref(function->staticShared).store(thread.staticShared, std::memory_order_relaxed);
  return {.nanoseconds = thread.kernelNanoseconds,
          .function = function,
          .grid = grid,
          .block = block,
          .registers = thread.registers,
          .staticShared = thread.staticShared,
          .dynamicShared = int(sharedBytes)};
}

Work transfer(Work::Kind kind, uint64_t bytes, CUpti_ActivityMemcpyKind direction) {
  return {.kind = kind,
          .nanoseconds = std::max<uint64_t>(bytes / 10, 1000),
          .bytes = bytes,
          .direction = direction};
}

void submit(Work work, CUstream stream) {
  stream = resolve(stream);
  if (stream->capture)
    stream->capture->nodes.push_back(work);
  else
    queue(work, stream);
}

void launchGraph(const CUgraph_st &graph, CUstream stream) {
  const uint32_t id = ++lastId;
  for (Work work : graph.nodes) {
    work.graph = id;
    submit(work, stream);
  }
}

void synchronise(CUcontext context) {
  require(!context->captures, "a context was synchronised during a capture, which that ruins");
  waitUntil(locked(context->busyUntil));
}

void synchronise(CUstream stream) {
  require(!resolve(stream)->capture, "a stream was synchronised during its capture");
  waitUntil(locked(resolve(stream)->busyUntil));
}

uint64_t busyUntil(CUcontext context) { return locked(context->busyUntil); }

double metricValue(std::string_view name) {
  if (thread.metrics)
    for (const auto &[prefix, value] : *thread.metrics)
      if (name.starts_with(prefix))
        return value;
  return 1;
}

} // namespace cudadouble

using namespace cudadouble;

void doubleKernelTakes(uint64_t nanoseconds) { thread.kernelNanoseconds = nanoseconds; }

void doubleKernelUses(int registers, int staticSharedBytes) {
  thread.registers = registers;
  thread.staticShared = staticSharedBytes;
}

void doubleMetricReads(const char *prefix, double value) {
  if (!thread.metrics)
    thread.metrics = new std::map<std::string, double>;
  (*thread.metrics)[prefix] = value;
}

void doubleLibraryKernel(const char *name) {
  cuLaunchKernel(new CUfunc_st{name}, 1, 1, 1, 128, 1, 1, 0, nullptr, nullptr, nullptr);
}

void doubleMigrate(uint64_t bytes, int toDevice) {
  submit(transfer(Work::Migration, bytes,
                  toDevice ? CUPTI_ACTIVITY_MEMCPY_KIND_HTOD : CUPTI_ACTIVITY_MEMCPY_KIND_DTOH),
         nullptr);
  synchronise(CUstream{});
}
