#include "runtime/device/cuda/Calls.h"

#include "runtime/device/Source.h"
#include "runtime/device/cuda/CallRegions.h"
#include "runtime/device/cuda/Contexts.h"
#include "runtime/device/cuda/Graphs.h"
#include "runtime/device/cuda/Origins.h"
#include "runtime/device/cuda/Replay.h"
#include "runtime/device/cuda/Session.h"
#include "runtime/device/cuda/library/Timestamps.h"
#include "runtime/device/sync/Gpu.h"
#include "runtime/system/Clock.h"
#include "runtime/system/PerThread.h"
#include "runtime/system/SystemCalls.h"

#include <unistd.h>
#include <utility>

namespace pragmeter::cupti {
namespace {

struct Caller {
  uint32_t depth;
  uint32_t outermostId;
  Charge charge;
  bool own;
  bool replaying;
  bool hasReturned;
  // The context that this thread last noticed, and how many had been destroyed by then.
  uint32_t destroyedContexts;
  CUcontext context;
  CallRegion region;
  uint32_t regionDepth; ///< Of the call that opened it.
};
constinit PerThread<Caller> callers;

/// No exception may cross CUPTI's frames.
template <typename Work> [[gnu::noinline]] void guarded(Work work, bool waits = false) noexcept {
  const OwnWork own(waits);
  try {
    work();
  } catch (const std::bad_alloc &) {
    noteDevices("Some GPU figures are missing: memory ran out");
  }
}

template <typename Parameters> const Parameters &parametersOf(const CUpti_CallbackData &call) {
  return *static_cast<const Parameters *>(call.functionParams);
}

/// Both APIs give an enumeration of the size of an int, and 0 for success.
int resultOf(const CUpti_CallbackData &call) {
  return call.functionReturnValue ? *static_cast<const int *>(call.functionReturnValue) : 0;
}

bool givesWork(Role role) { return role >= Role::Submit && role <= Role::LaunchGraph; }

void meetContext(CUcontext context) {
  Caller &caller = *callers;
  const uint32_t destroyed = destroyedContexts.load(std::memory_order_relaxed);
  if (!context || (context == caller.context && destroyed == caller.destroyedContexts)) [[likely]]
    return;
  caller.context = context;
  caller.destroyedContexts = destroyed;
  if (!isKnown(context))
    guarded([&] { addContext(context); });
}

void beginWork(Role role, const CUpti_CallbackData &call) {
  Caller &caller = *callers;
  meetContext(call.context);
  origins->amend(call.correlationId, [](Origin &origin) { origin.expected |= DeviceRecord; });
  if (!wantsReplay.load(std::memory_order_relaxed) || role == Role::Submit) [[likely]]
    return;
  guarded([&] {
    if (role == Role::LaunchGraph)
      return suspendReplay(/*forGraph=*/true);
    caller.replaying = beginReplay(call.context);
    if (caller.replaying)
      origins->amend(call.correlationId, [](Origin &origin) { origin.replayed = true; });
  });
}

/// The device's records lose their times with its context, so they are fetched first.
void beforeTeardown(Role role, const CUpti_CallbackData &call) {
  suspendReplay();
  if (role == Role::DestroyContext)
    waitForContext(parametersOf<cuCtxDestroy_v2_params>(call).ctx);
  else if (role == Role::ResetDevice)
    waitForDevice(parametersOf<cuDevicePrimaryCtxReset_v2_params>(call).dev);
  else if (role == Role::ResetCurrentDevice)
    waitForContext(call.context);
  flushFinished();
}

void openRegion(Function function, const CUpti_CallbackData &call) {
  Caller &caller = *callers;
  if (caller.region || !(caller.region = CallRegion::openFor(function, call)))
    return;
  caller.regionDepth = caller.depth;
  caller.charge = currentCharge();
  // Several driver calls may share the id of a runtime call, and its work decides.
  if (caller.depth == 1 || givesWork(function.role))
    origins->amend(call.correlationId, [&](Origin &origin) { origin.charge = caller.charge; });
}

void closeRegion() {
  Caller &caller = *callers;
  caller.region.close();
  caller.charge = currentCharge();
}

void onEnter(Function function, bool ofDriver, const CUpti_CallbackData &call) {
  Caller &caller = *callers;
  if (caller.depth++ == 0 && !caller.own) {
    compareClocks(call.correlationId);
    caller.outermostId = call.correlationId;
    caller.charge = currentCharge();
    origins->remember(call.correlationId, {.charge = caller.charge,
                                           .activity = function.activity,
                                           .layer = ofDriver ? Layer::Driver : Layer::Runtime,
                                           .expected = CallRecord});
  } else if (caller.own) {
    return;
  } else if (call.correlationId != caller.outermostId) {
    origins->remember(call.correlationId, {.charge = caller.charge, .layer = Layer::Nested});
  }
  if (ofDriver && wantsCallRegions.load(std::memory_order_relaxed)) [[unlikely]]
    openRegion(function, call);
  switch (function.role) {
  case Role::Submit:
  case Role::Launch:
  case Role::LaunchEx:
  case Role::LaunchGraph:
    return beginWork(function.role, call);
  case Role::DestroyGraph:
    return guarded([&] { forgetGraph(parametersOf<cuGraphExecDestroy_params>(call).hGraphExec); });
  case Role::BeginCapture:
    ++openCaptures;
    if (wantsReplay)
      guarded([] { suspendReplay(); });
    return;
  case Role::DestroyContext:
  case Role::ResetDevice:
  case Role::ReleaseDevice:
  case Role::ResetCurrentDevice:
    return guarded([&] { beforeTeardown(function.role, call); }, /*waits=*/true);
  default:
    return;
  }
}

ReplayedLaunch describeLaunch(Role role, const CUpti_CallbackData &call) {
  const auto describe = [&](CUfunction function, const auto &size) {
    return ReplayedLaunch{callers->charge,
                          call.symbolName ? call.symbolName : "",
                          function,
                          {size.gridDimX, size.gridDimY, size.gridDimZ},
                          {size.blockDimX, size.blockDimY, size.blockDimZ},
                          size.sharedMemBytes};
  };
  if (role == Role::LaunchEx) {
    const auto &parameters = parametersOf<cuLaunchKernelEx_params>(call);
    return describe(parameters.f, *parameters.config);
  }
  static_assert(offsetof(cuLaunchKernel_params, sharedMemBytes) ==
                offsetof(cuLaunchCooperativeKernel_params, sharedMemBytes));
  const auto &parameters = parametersOf<cuLaunchCooperativeKernel_params>(call);
  return describe(parameters.f, parameters);
}

/// A capture that went wrong ends too, unless the call was about no capture of this thread.
bool endedCapture(int result) {
  return result == CUDA_SUCCESS || result == CUDA_ERROR_STREAM_CAPTURE_INVALIDATED ||
         result == CUDA_ERROR_STREAM_CAPTURE_UNJOINED;
}

void closeCapture() {
  // It may have begun before we looked.
  for (int open = openCaptures; open > 0 && !openCaptures.compare_exchange_weak(open, open - 1);) {
  }
}

void onExit(Function function, const CUpti_CallbackData &call) {
  Caller &caller = *callers;
  if (!caller.depth) // The call began before we subscribed.
    return;
  --caller.depth;
  if (caller.own)
    return;
  if (!caller.depth)
    compareClocks(0);
  if (!caller.hasReturned && !caller.depth) [[unlikely]] {
    caller.hasReturned = true;
    guarded(finishAtExit);
  }
  switch (function.role) {
  case Role::Launch:
  case Role::LaunchEx:
    if (std::exchange(caller.replaying, false)) [[unlikely]]
      guarded([&] {
        endReplay(resultOf(call) ? std::nullopt
                                 : std::optional(describeLaunch(function.role, call)));
      });
    return;
  case Role::InstantiateGraph:
    if (const auto &made = parametersOf<cuGraphInstantiateWithFlags_params>(call); !resultOf(call))
      guarded([&] { inspectGraph(*made.phGraphExec, made.hGraph); });
    return;
  case Role::LaunchGraph:
    if (!resultOf(call) && !isTracedInFull(parametersOf<cuGraphLaunch_params>(call).hGraph))
      Delivery().addConditionalGraph(caller.charge);
    return;
  case Role::BeginCapture:
  case Role::EndCapture:
    if (function.role == Role::BeginCapture ? resultOf(call) != 0 : endedCapture(resultOf(call)))
      closeCapture();
    return;
  case Role::AllocateManaged:
    if (!resultOf(call)) {
      meetContext(call.context);
      noticeManagedMemory();
    }
    return;
  default:
    return;
  }
}

void onResource(CUpti_CallbackId event, const CUpti_ResourceData &resource) {
  Caller &caller = *callers;
  if (event == CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING) {
    guarded([&] {
      suspendReplay();
      removeContext(resource.context);
    });
  } else if (caller.depth) {
    // CUDA starts inside whichever call comes first, and that is nearly all of the call's time.
    origins->amend(caller.outermostId,
                   [](Origin &origin) { origin.activity = HostActivity::Initialisation; });
  } else if (event == CUPTI_CBID_RESOURCE_CU_INIT_FINISHED) {
    onDriverStarted();
  }
}

/// After the last records were fetched, or in a forked child.
[[gnu::noinline]] void onCallTooLate(Function function, const CUpti_CallbackData &call) {
  if (call.callbackSite == CUPTI_API_EXIT && std::exchange(callers->replaying, false))
    abandonReplay();
  if (givesWork(function.role))
    noticeUnmeasuredWork();
}

} // namespace

constinit Functions functions;

void onCallback(void *, CUpti_CallbackDomain domain, CUpti_CallbackId id, const void *data) {
  Caller &caller = *callers;
  const bool ofDriver = domain == CUPTI_CB_DOMAIN_DRIVER_API;
  if (ofDriver || domain == CUPTI_CB_DOMAIN_RUNTIME_API) [[likely]] {
    const auto &call = *static_cast<const CUpti_CallbackData *>(data);
    const Function function = functions.at(ofDriver, id);
    if (!isTracing()) [[unlikely]]
      onCallTooLate(function, call);
    else if (call.callbackSite == CUPTI_API_ENTER)
      onEnter(function, ofDriver, call);
    else
      onExit(function, call);
    if (caller.region && call.callbackSite == CUPTI_API_EXIT &&
        (caller.depth < caller.regionDepth || !isTracing())) [[unlikely]]
      closeRegion();
  } else if (domain == CUPTI_CB_DOMAIN_RESOURCE && isTracing()) {
    onResource(id, *static_cast<const CUpti_ResourceData *>(data));
  } else if (domain == CUPTI_CB_DOMAIN_STATE && isTracing()) {
    guarded([&] { onFatalError(static_cast<const CUpti_StateData *>(data)->notification.result); });
  }
}

void watchCalls(CUpti_SubscriberHandle subscriber) {
  for (const bool ofDriver : {false, true}) {
    const auto domain = ofDriver ? CUPTI_CB_DOMAIN_DRIVER_API : CUPTI_CB_DOMAIN_RUNTIME_API;
    for (CUpti_CallbackId id = 1; id < Functions::mostIds; ++id) {
      const char *name = nullptr;
      if (library.cuptiGetCallbackName(domain, id, &name) != CUPTI_SUCCESS || !name)
        continue;
      const Function function = functions.at(ofDriver, id) = classify(name);
      // Either may fail for a function that this release has dropped.
      if (function.role != Role::Ignored)
        library.cuptiEnableCallback(1, subscriber, domain, id);
      else
        (ofDriver ? library.cuptiActivityEnableDriverApi
                  : library.cuptiActivityEnableRuntimeApi)(id, 0);
    }
  }
  for (const auto event :
       {CUPTI_CBID_RESOURCE_CU_INIT_FINISHED, CUPTI_CBID_RESOURCE_CONTEXT_CREATED,
        CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING})
    PRAGMETER_CUPTI_CHECK(cuptiEnableCallback, 1, subscriber, CUPTI_CB_DOMAIN_RESOURCE, event);
  library.cuptiEnableCallback(1, subscriber, CUPTI_CB_DOMAIN_STATE, CUPTI_CBID_STATE_FATAL_ERROR);
}

OwnWork::OwnWork(bool waits)
    : start(waits ? 0 : readClock()), nested(std::exchange(callers->own, true)) {}

OwnWork::~OwnWork() {
  callers->own = nested;
  if (start && !nested)
    Delivery().add(HostRecord{callers->depth ? callers->charge : currentCharge(),
                              uint32_t(kernelThreadId()), HostActivity::Profiler, start,
                              readClock()});
}

} // namespace pragmeter::cupti
