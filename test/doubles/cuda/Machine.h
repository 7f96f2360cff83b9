// The simulated GPUs, which the three doubles share.
#pragma once

#include "test/doubles/cuda/Options.h"

#include <cupti.h>
#include <string>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): cuda.h names these.
struct CUfunc_st {
  std::string name;
  uint8_t cachePreference = CU_FUNC_CACHE_PREFER_NONE;
  int carveout = -1;
  bool largeSharedMemory = false;
  bool loaded = false;
  int registers = 0, staticShared = 0; ///< Of its latest launch.
};

namespace cudadouble {
struct Work {
  enum Kind { Kernel, Copy, Memset, Migration } kind = Kernel;
  uint64_t nanoseconds = 0;
  CUfunction function = nullptr;
  dim3 grid{}, block{};
  int registers = 0, staticShared = 0, dynamicShared = 0;
  uint64_t bytes = 0;
  CUpti_ActivityMemcpyKind direction = CUPTI_ACTIVITY_MEMCPY_KIND_UNKNOWN;
  int peer = 0;
  bool inWhileNode = false;

  // Set when it is queued.
  int device = 0;
  uint32_t stream = 0, graph = 0, correlation = 0, runtimeCorrelation = 0;
  uint64_t start = 0, end = 0;
  bool hidden = false; ///< It gets no activity record.
};
} // namespace cudadouble

struct CUmod_st {
  std::string image;
};

struct CUgraph_st {
  std::vector<cudadouble::Work> nodes;
};

struct CUgraphExec_st : CUgraph_st {};

struct CUstream_st {
  CUcontext context = nullptr;
  uint32_t id = 0;
  uint64_t busyUntil = 0;
  CUgraph capture = nullptr;
  bool blocking = true; ///< Whether the default stream waits for it.
};

struct CUevent_st {
  uint64_t time = 0;
};

struct CUctx_st {
  int device = 0;
  uint32_t id = 0;
  bool alive = false;
  uint64_t busyUntil = 0;
  int captures = 0, blockingCaptures = 0;
  CUstream_st defaultStream;
};
// NOLINTEND(readability-identifier-naming)

namespace cudadouble {

/// One call of the runtime or the driver API, for as long as this lives.
struct Call {
  Call(CUpti_CallbackDomain domain, CUpti_CallbackId id, const char *name,
       const void *parameters = nullptr, const char *symbol = nullptr);
  ~Call();
  Call(const Call &) = delete;
  Call &operator=(const Call &) = delete;

  CUpti_CallbackDomain domain;
  CUpti_CallbackId id;
  const char *name;
  const void *parameters;
  const char *symbol;
  Call *outer;
  uint32_t correlation;
  int result = 0;
  uint64_t start = 0, toolData = 0;
  bool observed = false; ///< CUPTI saw it begin.
};

#define DRIVER_CALL(name, ...)                                                                     \
  cudadouble::Call call(CUPTI_CB_DOMAIN_DRIVER_API, CUPTI_DRIVER_TRACE_CBID_##name,                \
                        #name __VA_OPT__(, ) __VA_ARGS__)
#define RUNTIME_CALL(name, version, ...)                                                           \
  cudadouble::Call call(CUPTI_CB_DOMAIN_RUNTIME_API, CUPTI_RUNTIME_TRACE_CBID_##name##_v##version, \
                        #name __VA_OPT__(, ) __VA_ARGS__)

/// How libcupti sees the driver.
struct Observer {
  void (*call)(Call &, CUpti_ApiCallbackSite);
  void (*resource)(CUpti_CallbackIdResource, CUcontext);
  /// Before the work is queued; may make it longer.
  void (*submitting)(Work &, CUcontext);
  void (*queued)(const Work &);
  void (*compiled)(uint64_t start, uint64_t end, uint32_t correlation);
};
void observe(const Observer &observer);

/// All times are of this clock, which counts nanoseconds. A tool may give its own.
uint64_t now();
void useClock(uint64_t (*clock)());
double nanosecondsBetween(uint64_t start, uint64_t end);
void waitUntil(uint64_t time);

/// While one lives, the thread runs a tool's code on CUPTI's behalf.
struct InsideTool {
  explicit InsideTool(bool mayCallCuda);
  ~InsideTool();
  InsideTool(const InsideTool &) = delete;
  InsideTool &operator=(const InsideTool &) = delete;
  int before;
};

int deviceCount();
bool isInitialised();
/// Whether the exit handler that the driver registers when it is initialised has run.
bool hasShutDown();
CUresult initialise();
CUcontext primaryContext(int device);
CUcontext createContext(int device);
void destroyContext(CUcontext context);
void resetDevice(int device);
std::vector<CUcontext> &contextStack();
CUcontext currentContext();

CUstream createStream();
/// The special handles mean the default stream of the current context, or the thread's own.
CUstream resolve(CUstream stream);
/// What a handle means to the functions whose names end in _ptsz and _ptds.
inline CUstream perThread(CUstream stream) { return stream ? stream : CU_STREAM_PER_THREAD; }
Work kernel(CUfunction function, dim3 grid, dim3 block, size_t sharedBytes);
Work transfer(Work::Kind kind, uint64_t bytes, CUpti_ActivityMemcpyKind direction);
/// Queues it, or adds it to the graph that the stream is capturing.
void submit(Work work, CUstream stream);
void launchGraph(const CUgraph_st &graph, CUstream stream);
void synchronise(CUcontext context);
void synchronise(CUstream stream);
uint64_t busyUntil(CUcontext context);
double metricValue(std::string_view name);

} // namespace cudadouble
