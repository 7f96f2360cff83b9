// The double of CUPTI's callback API.
#include "test/doubles/cuda/Control.h"
#include "test/doubles/cuda/Cupti.h"

#include <atomic>
#include <pthread.h>

namespace cudadouble {
namespace {

constexpr size_t mostIds = 2048;
constinit CUpti_CallbackFunc subscriber = nullptr;
constinit void *subscriberData = nullptr;
constinit std::atomic<bool> enabled[CUPTI_CB_DOMAIN_SIZE][mostIds] = {};
constinit bool inheritedFromParent = false;
constinit CUpti_CallbackFunc standIn = [](void *, CUpti_CallbackDomain, CUpti_CallbackId,
                                          const void *) {};
constinit bool isMuted = false;

void notify(CUpti_CallbackDomain domain, CUpti_CallbackId id, const void *data) {
  const InsideTool inside(true);
  (isMuted ? standIn : subscriber)(subscriberData, domain, id, data);
}

void onCall(Call &call, CUpti_ApiCallbackSite site) {
  // A call that began before the subscription gets no exit, and lends its id to no other call.
  static constinit std::atomic<uint32_t> lastOwnId = 0xf0000000;
  if (site == CUPTI_API_ENTER && call.outer && !call.outer->observed)
    call.correlation = ++lastOwnId;
  call.observed |= site == CUPTI_API_ENTER;
  if (!call.observed)
    return;
  if (site == CUPTI_API_EXIT)
    recordCall(call);
  if (enabled[call.domain][call.id]) {
    CUpti_CallbackData data{};
    data.callbackSite = site;
    data.functionName = call.name;
    data.functionParams = call.parameters;
    data.functionReturnValue = site == CUPTI_API_EXIT ? &call.result : nullptr;
    data.symbolName = call.symbol;
    data.context = currentContext();
    data.contextUid = data.context ? data.context->id : 0;
    data.correlationData = &call.toolData;
    data.correlationId = call.correlation;
    notify(call.domain, call.id, &data);
  }
  if (site == CUPTI_API_ENTER)
    call.start = startOfCall();
}

void onResource(CUpti_CallbackIdResource what, CUcontext context) {
  if (enabled[CUPTI_CB_DOMAIN_RESOURCE][what]) {
    CUpti_ResourceData data{};
    data.context = context;
    notify(CUPTI_CB_DOMAIN_RESOURCE, what, &data);
  }
  if (what == CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING) {
    requireNoProfiler(context);
    loseTimes(context->device);
  }
}

void onSubmit(Work &work, CUcontext context) {
  // The worst that the guide to Nsight Systems gives.
  if (work.kind == Work::Migration && tracesPageFaults())
    work.nanoseconds += work.nanoseconds * 7 / 10;
  profile(work, context);
}

constexpr Observer observer{onCall, onResource, onSubmit, recordWork, recordCompilation};

void requireHandle(CUpti_SubscriberHandle handle) {
  require(static_cast<void *>(handle) == static_cast<void *>(&subscriber),
          "that is not the subscriber's handle");
}

} // namespace

void requireSubscriber() {
  require(subscriber, "cuptiSubscribe must succeed before CUPTI is used");
  require(!inheritedFromParent, "CUPTI was used in a child forked after CUDA was initialised");
}

} // namespace cudadouble

using namespace cudadouble;

CUptiResult cuptiSubscribe(CUpti_SubscriberHandle *handle, CUpti_CallbackFunc callback,
                           void *data) {
  if (const auto injected = CUptiResult(option(__func__)))
    return injected;
  if (subscriber)
    return CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED;
  subscriber = callback;
  subscriberData = data;
  *handle = reinterpret_cast<CUpti_SubscriberHandle>(&subscriber);
  observe(observer);
  if (option("starts-driver"))
    initialise();
  pthread_atfork(nullptr, nullptr, [] { inheritedFromParent = isInitialised(); });
  return CUPTI_SUCCESS;
}

CUptiResult cuptiUnsubscribe(CUpti_SubscriberHandle handle) {
  CUPTI_ENTRY();
  requireHandle(handle);
  for (auto &domain : enabled)
    for (auto &id : domain)
      id = false;
  subscriber = nullptr;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiEnableCallback(uint32_t enable, CUpti_SubscriberHandle handle,
                                CUpti_CallbackDomain domain, CUpti_CallbackId id) {
  CUPTI_ENTRY();
  requireHandle(handle);
  if (domain >= CUPTI_CB_DOMAIN_SIZE || !id || id >= mostIds)
    return CUPTI_ERROR_INVALID_PARAMETER;
  enabled[domain][id] = enable;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiEnableDomain(uint32_t enable, CUpti_SubscriberHandle handle,
                              CUpti_CallbackDomain domain) {
  CUPTI_ENTRY();
  requireHandle(handle);
  for (auto &id : enabled[domain])
    id = enable;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiGetDeviceId(CUcontext context, uint32_t *device) {
  CUPTI_ENTRY();
  if (!context)
    context = currentContext();
  if (!context || !context->alive)
    return CUPTI_ERROR_INVALID_CONTEXT;
  *device = context->device;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiFinalize() { broken("cuptiFinalize races with the program's threads"); }

void doubleMuteTool(int muted) { isMuted = muted; }

void doubleFatalError() {
  stopRecording();
  CUpti_StateData data{};
  data.notification = {CUPTI_ERROR_OUT_OF_MEMORY, "simulated"};
  if (enabled[CUPTI_CB_DOMAIN_STATE][CUPTI_CBID_STATE_FATAL_ERROR])
    notify(CUPTI_CB_DOMAIN_STATE, CUPTI_CBID_STATE_FATAL_ERROR, &data);
  cuptiUnsubscribe(reinterpret_cast<CUpti_SubscriberHandle>(&subscriber));
}
