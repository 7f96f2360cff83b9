#include "runtime/device/offload/Offload.h"

#include "runtime/device/Source.h"
#include "runtime/system/Clock.h"
#include "runtime/system/PerThread.h"
#include "runtime/system/SystemCalls.h"
#include "runtime/tree/Sites.h"

#include <unistd.h>
#include <utility>

namespace pragmeter {
namespace {

enum class Timing : uint8_t {
  /// A GPU's callbacks only bracket the queueing of its work, so that is counted and not timed.
  None,
  /// The host device has done its work when a callback's end comes.
  Callbacks,
  /// CUPTI sees all that an NVIDIA device does, and we would count it twice.
  Cupti
};

struct OffloadDevice {
  Timing timing = Timing::None;
  char type[31] = {};
};
constinit std::array<OffloadDevice, 256> offloadDevices;

/// The runtime reports a construct and its operations on one thread, and nests neither.
struct OffloadThread {
  uint64_t constructStart = 0;
  uint64_t operationStart = 0;
  uint64_t inOperations = 0; ///< Of the construct's time, what other records have.
  /// Of the open construct. Tasks in its kernel would make the thread forget whom it works for.
  std::optional<Charge> charge;
  uint64_t loadedAt = 0; ///< Not 0 from the loading of a device's code to the next construct.
  uint64_t lastEnd = 0;
  bool inTargetTask = false;
  bool hasTargetTasks = false;
  uint64_t waitingSince = 0; ///< For them.
  int device = 0;
  uint32_t id = 0;
};
constinit PerThread<OffloadThread> offloading;

/// A thread that waits for its target tasks. What the runtime's helpers spend meanwhile is its
/// time.
constinit std::atomic<uint32_t> waitingThread = 0;

constinit std::atomic<bool> anyTargetTasks = false;
constexpr unsigned firstChargeBit = 8;

uint32_t threadId() { return offloading->id ? offloading->id : offloading->id = kernelThreadId(); }

OffloadDevice describeDevice(int number) {
  return size_t(number) < offloadDevices.size() ? offloadDevices[number] : OffloadDevice{};
}

bool inOffloadSite() {
  return hot.current->site && hot.current->site->descriptor.kind == PRAGMETER_SITE_OFFLOAD;
}

/// One finished piece of work, on its way into the ledger.
class FinishedWork {
public:
  FinishedWork(int deviceNumber, uint64_t start) : number(deviceNumber), start(start) {}
  ~FinishedWork() {
    offloading->lastEnd = readClock();
    delivery.add(
        HostRecord{uncharged, threadId(), HostActivity::Profiler, end, offloading->lastEnd});
  }
  FinishedWork(const FinishedWork &) = delete;
  FinishedWork &operator=(const FinishedWork &) = delete;

  void asCall(HostActivity activity) {
    delivery.add(HostRecord{charge, threadId(), activity, start, end});
    if (const uint32_t waiting = waitingThread; waiting && offloading->inTargetTask)
      delivery.add(HostRecord{uncharged, waiting, activity, start, end});
    offloading->inOperations += end - start;
  }
  /// All of it is in the account, but only the runtime's own share is charged as a call.
  void asConstruct() {
    const uint64_t ownEnd = end - std::min(offloading->inOperations, end - start);
    delivery.add(HostRecord{charge, threadId(), HostActivity::Api, start, ownEnd});
    delivery.add(HostRecord{uncharged, threadId(), HostActivity::Api, ownEnd, end});
  }
  void asKernel() { onDevice(KernelRecord{.name = delivery.kernelName(""), .shape = {}}); }
  void asTransfer(TransferKind kind, size_t bytes) {
    onDevice(TransferRecord{.kind = kind, .bytes = bytes});
  }

private:
  template <typename Record> void onDevice(Record record) {
    const OffloadDevice device = describeDevice(number);
    record.charge = charge;
    record.lineage.thread = threadId();
    record.device = delivery.device(DeviceApi::OpenMp, number, device.type);
    if (device.timing == Timing::Callbacks) {
      record.start = start;
      record.end = end;
      offloading->inOperations += end - start;
    } else {
      delivery.note("OpenMP's tools interface gives no times for this device, only counts and "
                    "bytes; an NVIDIA GPU is timed if CUPTI can be used");
    }
    delivery.add(record);
  }

  int number;
  uint64_t start;
  uint64_t end = readClock();
  Charge charge = offloading->charge ? *offloading->charge : currentCharge();
  Delivery delivery;
};

bool isOurs(int device) {
  return !hot.insideRuntime && describeDevice(device).timing != Timing::Cupti;
}

bool continuesAfterFork() {
  *offloading = {};
  return true;
}

void onDeviceInitialise(int number, const char *type, ompt_device_t *, ompt_function_lookup_t,
                        const char *) {
  static constexpr DeviceSource source{.api = DeviceApi::OpenMp,
                                       .continuesAfterFork = continuesAfterFork};
  const std::string_view name = type ? type : "";
  OffloadDevice device;
  name.copy(device.type, sizeof device.type - 1);
  if (name == "generic-64bit") {
    device.timing = Timing::Callbacks;
  } else if (name.starts_with("sm_")) {
    noticeCuda();
    device.timing = isWatched(DeviceApi::Cuda) ? Timing::Cupti : Timing::None;
  }
  if (size_t(number) < offloadDevices.size())
    offloadDevices[number] = device;
  addDeviceSource(source);
}

void onDeviceLoad(int, const char *, int64_t, void *, size_t, void *, void *, uint64_t) {
  if (offloading->loadedAt)
    return;
  // Nothing says when loading began. In a site that has done nothing else, it began with the site.
  const bool firstInSite = inOffloadSite() && hot.current->openAs == OpenAs::Call &&
                           hot.current->startedAt > offloading->lastEnd;
  offloading->loadedAt = firstInSite ? uint64_t(hot.current->startedAt) : readClock();
}

void finishLoading(int device) {
  if (const uint64_t start = std::exchange(offloading->loadedAt, 0); start && isOurs(device))
    FinishedWork(device, start).asCall(HostActivity::Initialisation);
}

void onConstruct(ompt_target_t, ompt_scope_endpoint_t endpoint, int device, ompt_data_t *,
                 ompt_data_t *, ompt_data_t *, const void *) {
  if (endpoint == ompt_scope_begin) {
    finishLoading(device);
    offloading->device = device;
    offloading->inOperations = 0;
    if (isOurs(device))
      offloading->charge = currentCharge();
    offloading->constructStart = readClock();
    return;
  }
  if (isOurs(device))
    FinishedWork(device, offloading->constructStart).asConstruct();
  offloading->charge.reset();
}

void onDataOperation(ompt_scope_endpoint_t endpoint, ompt_data_t *, ompt_data_t *, ompt_id_t *,
                     ompt_target_data_op_t operation, void *, int source, void *, int destination,
                     size_t bytes, const void *) {
  constexpr int asynchronous = ompt_target_data_alloc_async - ompt_target_data_alloc;
  const int kind = operation & ~asynchronous;
  const bool outwards =
      kind == ompt_target_data_alloc || kind == ompt_target_data_transfer_to_device;
  const int device = outwards ? destination : source;
  if (endpoint != ompt_scope_end) {
    finishLoading(device);
    offloading->operationStart = readClock();
  }
  if (endpoint == ompt_scope_begin || !isOurs(device))
    return;
  FinishedWork finished(device, offloading->operationStart);
  if (kind == ompt_target_data_alloc || kind == ompt_target_data_delete)
    finished.asCall(HostActivity::Allocation);
  else if (kind == ompt_target_data_transfer_to_device)
    finished.asTransfer(TransferKind::ToDevice, bytes);
  else if (kind == ompt_target_data_transfer_from_device)
    // A direct copy between two devices is reported as one from the first.
    finished.asTransfer(!describeDevice(destination).type[0] ? TransferKind::FromDevice
                        : destination == source              ? TransferKind::OnDevice
                                                             : TransferKind::Peer,
                        bytes);
}

void onKernel(ompt_scope_endpoint_t endpoint, ompt_data_t *, ompt_id_t *, unsigned) {
  if (endpoint != ompt_scope_end)
    offloading->operationStart = readClock();
  if (endpoint != ompt_scope_begin && isOurs(offloading->device))
    FinishedWork(offloading->device, offloading->operationStart).asKernel();
}

} // namespace

void createOffloadTask(ompt_data_t &task) {
  if (hot.insideRuntime)
    return;
  task.value = uint64_t{currentCharge()} << firstChargeBit | offloadTaskBit;
  offloading->hasTargetTasks = true;
  anyTargetTasks = true;
}

void switchOffloadTask(const ompt_data_t &task) {
  if (!anyTargetTasks)
    return;
  const bool isTarget = offloading->inTargetTask = task.value & offloadTaskBit;
  workOnBehalfOf(isTarget ? std::optional<Charge>(task.value >> firstChargeBit) : std::nullopt);
}

void beginOffloadWait() {
  if (!anyTargetTasks || !offloading->hasTargetTasks || hot.insideRuntime)
    return;
  offloading->waitingSince = readClock();
  waitingThread = threadId();
}

void endOffloadWait(bool tasksAreDone) {
  const uint64_t start = anyTargetTasks ? std::exchange(offloading->waitingSince, 0) : 0;
  if (!start || hot.insideRuntime)
    return;
  offloading->hasTargetTasks = !tasksAreDone;
  uint32_t self = threadId();
  waitingThread.compare_exchange_strong(self, 0);
  const HostRecord wait{currentCharge(), threadId(), HostActivity::Synchronisation, start,
                        readClock()};
  if (isWatched(DeviceApi::OpenMp))
    Delivery().add(wait);
}

void setOffloadCallbacks(ompt_set_callback_t setCallback) {
  const auto set = [&](ompt_callbacks_t event, auto *callback) {
    return setCallback(event, reinterpret_cast<ompt_callback_t>(callback)) == ompt_set_always;
  };
  set(ompt_callback_device_load, onDeviceLoad);
  // Without all of these no device is announced, and so offload figures are absent.
  if (set(ompt_callback_target_emi, onConstruct) &&
      set(ompt_callback_target_data_op_emi, onDataOperation) &&
      set(ompt_callback_target_submit_emi, onKernel))
    set(ompt_callback_device_initialize, onDeviceInitialise);
}

} // namespace pragmeter
