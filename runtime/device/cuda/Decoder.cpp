#include "runtime/device/cuda/Decoder.h"

#include "runtime/device/cuda/Calls.h"
#include "runtime/device/cuda/Contexts.h"

#include <cstring>

namespace pragmeter::cupti {
namespace {

template <typename Record> const Record &as(const CUpti_Activity &record) {
  return reinterpret_cast<const Record &>(record);
}

/// A carveout is the share of the L1 cache that is to be shared memory, and overrides the rest.
CachePreference preferenceOf(const Demand &demand) {
  if (demand.carveout != SHAREDMEM_CARVEOUT_DEFAULT)
    return demand.carveout > SHAREDMEM_CARVEOUT_HALF   ? CachePreference::Shared
           : demand.carveout < SHAREDMEM_CARVEOUT_HALF ? CachePreference::L1
                                                       : CachePreference::Equal;
  switch (demand.cacheConfig) {
  case CU_FUNC_CACHE_PREFER_SHARED:
    return CachePreference::Shared;
  case CU_FUNC_CACHE_PREFER_L1:
    return CachePreference::L1;
  case CU_FUNC_CACHE_PREFER_EQUAL:
    return CachePreference::Equal;
  default:
    return CachePreference::None;
  }
}

Charge chargeOfHostWork(uint32_t id) {
  const std::optional<Origin> origin = origins->find(id);
  return origin ? origin->charge : chargeByTime;
}

} // namespace

/// In ticks, or both 0. A forced flush hands over work that has begun and not ended.
template <typename Record>
std::pair<uint64_t, uint64_t> Decoder::timesOf(const Record &record, uint32_t call) const {
  if (!record.start || !record.end)
    return {};
  const uint64_t start = timestamps.ticksAt(record.start, call),
                 end = timestamps.ticksAt(record.end, call);
  return start && end >= start ? std::pair(start, end) : std::pair<uint64_t, uint64_t>();
}

void Decoder::decode(uint8_t *buffer, size_t bytes) noexcept {
  const std::scoped_lock lock(mutex);
  // CUPTI has locks of its own, so it is not called while the delivery is open.
  records.clear();
  latestName = nullptr;
  uint64_t lost = 0;
  CUpti_Activity *record = nullptr;
  CUptiResult result = CUPTI_ERROR_MAX_LIMIT_REACHED;
  const uint8_t *fetched = buffer;
  while (bytes && !(result = library.cuptiActivityGetNextRecord(buffer, bytes, &record))) {
    // Another core wrote the buffer, and the walk would wait for each record in turn.
    constexpr ptrdiff_t line = 64, ahead = 32 * line;
    for (; fetched < buffer + bytes && fetched - reinterpret_cast<uint8_t *>(record) < ahead;
         fetched += line)
      __builtin_prefetch(fetched);
    try {
      records.push_back(record);
    } catch (const std::bad_alloc &) {
      ++lost;
    }
  }

  timestamps.catchUp();
  Delivery open;
  delivery = &open;
  if (timestamps.clockWasStepped())
    open.note("GPU times from around one moment may be missing or distorted: the system clock was "
              "set, by which CUPTI keeps time before 13.1; run again, or use a later CUPTI");
  for (const CUpti_Activity *each : records) {
    try {
      add(*each);
    } catch (const std::bad_alloc &) {
      ++lost;
    }
  }
  // What stops the walk early is a record that CUPTI had not completed.
  if (lost += result != CUPTI_ERROR_MAX_LIMIT_REACHED; lost)
    open.addDropped(lost);
  delivery = nullptr;
}

void Decoder::add(const CUpti_Activity &record) {
  switch (record.kind) {
  case CUPTI_ACTIVITY_KIND_RUNTIME:
  case CUPTI_ACTIVITY_KIND_DRIVER:
    return add(as<CUpti_ActivityAPI>(record));
  case CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL:
  case CUPTI_ACTIVITY_KIND_KERNEL:
    return add(as<Kernel>(record));
  case CUPTI_ACTIVITY_KIND_MEMCPY:
    return add(as<Copy>(record));
  case CUPTI_ACTIVITY_KIND_MEMCPY2:
    return addTransfer(as<PeerCopy>(record), TransferKind::Peer,
                       originOfWork(as<PeerCopy>(record).correlationId).charge);
  case CUPTI_ACTIVITY_KIND_MEMSET:
    return addTransfer(as<Memset>(record), TransferKind::Memset,
                       originOfWork(as<Memset>(record).correlationId).charge);
  case CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER:
    return add(as<UnifiedMemory>(record));
  case CUPTI_ACTIVITY_KIND_OVERHEAD:
    return add(as<CUpti_ActivityOverhead3>(record));
  case CUPTI_ACTIVITY_KIND_JIT: {
    const auto &jit = as<CUpti_ActivityJit2>(record);
    return addHost({chargeOfHostWork(jit.correlationId), jit.threadId, HostActivity::Initialisation,
                    jit.start, jit.end});
  }
  default:
    return;
  }
}

void Decoder::add(const Kernel &kernel) {
  const Origin origin = originOfWork(kernel.correlationId);
  if (origin.replayed)
    return;
  KnownKernel &known = recognise(kernel.name ? kernel.name : "");
  const bool hasCarveout = kernel.isSharedMemoryCarveoutRequested &&
                           kernel.sharedMemoryCarveoutRequested <= SHAREDMEM_CARVEOUT_MAX_SHARED;
  const Demand demand{kernel.deviceId,
                      kernel.blockX * kernel.blockY * kernel.blockZ,
                      kernel.registersPerThread,
                      kernel.staticSharedMemory,
                      kernel.dynamicSharedMemory,
                      kernel.cacheConfig.config.requested,
                      hasCarveout ? int(kernel.sharedMemoryCarveoutRequested)
                                  : int(SHAREDMEM_CARVEOUT_DEFAULT)};
  if (demand != known.demand) {
    const Gpu *gpu = gpuNumbered(kernel.deviceId);
    known.demand = demand;
    known.occupancy = gpu ? occupancy(gpu->limits, demand) : -1;
  }
  const auto [start, end] = timesOf(kernel, kernel.correlationId);
  delivery->add(KernelRecord{
      origin.charge,
      device(kernel.deviceId),
      *known.name,
      start,
      end,
      LaunchShape{{uint32_t(kernel.gridX), uint32_t(kernel.gridY), uint32_t(kernel.gridZ)},
                  {uint32_t(kernel.blockX), uint32_t(kernel.blockY), uint32_t(kernel.blockZ)},
                  kernel.registersPerThread,
                  uint32_t(kernel.staticSharedMemory + kernel.dynamicSharedMemory),
                  preferenceOf(demand),
                  known.occupancy},
      {kernel.streamId, kernel.correlationId}});
}

void Decoder::add(const Copy &copy) {
  const bool byDriverId = !copy.runtimeCorrelationId || origins->find(copy.correlationId);
  const Charge charge =
      originOfWork(byDriverId ? copy.correlationId : copy.runtimeCorrelationId).charge;
  switch (copy.copyKind) {
  case CUPTI_ACTIVITY_MEMCPY_KIND_HTOD:
  case CUPTI_ACTIVITY_MEMCPY_KIND_HTOA:
    return addTransfer(copy, TransferKind::ToDevice, charge);
  case CUPTI_ACTIVITY_MEMCPY_KIND_DTOH:
  case CUPTI_ACTIVITY_MEMCPY_KIND_ATOH:
    return addTransfer(copy, TransferKind::FromDevice, charge);
  case CUPTI_ACTIVITY_MEMCPY_KIND_DTOD:
  case CUPTI_ACTIVITY_MEMCPY_KIND_DTOA:
  case CUPTI_ACTIVITY_MEMCPY_KIND_ATOD:
  case CUPTI_ACTIVITY_MEMCPY_KIND_ATOA:
    return addTransfer(copy, TransferKind::OnDevice, charge);
  case CUPTI_ACTIVITY_MEMCPY_KIND_PTOP:
    return addTransfer(copy, TransferKind::Peer, charge);
  case CUPTI_ACTIVITY_MEMCPY_KIND_HTOH: // No device takes part.
    return;
  default:
    return delivery->addDropped(1);
  }
}

void Decoder::add(const UnifiedMemory &counter) {
  const auto migrate = [&](TransferKind kind, uint32_t number) {
    const auto [start, end] = timesOf(counter, 0);
    delivery->add(TransferRecord{chargeByTime, device(number), kind, start, end, counter.value});
  };
  switch (counter.counterKind) {
  case CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_HTOD:
    return migrate(TransferKind::UnifiedToDevice, counter.dstId);
  case CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOH:
    return migrate(TransferKind::UnifiedFromDevice, counter.srcId);
  case CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOD:
    return migrate(TransferKind::Peer, counter.dstId);
  case CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_GPU_PAGE_FAULT:
    return delivery->add(FaultRecord{timestamps.ticksAt(counter.start), counter.value, true});
  case CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_CPU_PAGE_FAULT_COUNT: // `value` is an address.
    return delivery->add(FaultRecord{timestamps.ticksAt(counter.start), 1, false});
  default:
    return;
  }
}

void Decoder::add(const CUpti_ActivityAPI &call) {
  const bool ofDriver = call.kind == CUPTI_ACTIVITY_KIND_DRIVER;
  const std::optional<Origin> origin = origins->find(call.correlationId, CallRecord);
  const Function function = functions.at(ofDriver, call.cbid);
  if (!origin || function.role == Role::Ignored) // Our own, or made as we were starting.
    return;
  if (origin->layer == (ofDriver ? Layer::Driver : Layer::Runtime))
    addHost({origin->charge, call.threadId, origin->activity, call.start, call.end,
             call.correlationId});
  else if (function.activity == HostActivity::Initialisation)
    addHost({origin->charge, call.threadId, function.activity, call.start, call.end});
}

void Decoder::add(const CUpti_ActivityOverhead3 &overhead) {
  library.free(overhead.overheadData); // As cupti_activity.h asks.
  if (overhead.objectKind != CUPTI_ACTIVITY_OBJECT_THREAD)
    return;
  HostRecord record{chargeOfHostWork(overhead.correlationId), overhead.objectId.pt.threadId,
                    HostActivity::Profiler, overhead.start, overhead.end};
  constexpr uint32_t unifiedMemorySetUp = 8 << 16; // CUDA 12.6 has no name for it.
  switch (uint32_t{overhead.overheadKind}) {
  case CUPTI_ACTIVITY_OVERHEAD_DRIVER_COMPILER:
  case CUPTI_ACTIVITY_OVERHEAD_RUNTIME_TRIGGERED_MODULE_LOADING:
  case CUPTI_ACTIVITY_OVERHEAD_LAZY_FUNCTION_LOADING:
    record.activity = HostActivity::Initialisation;
    return addHost(record);
  case CUPTI_ACTIVITY_OVERHEAD_CUPTI_BUFFER_FLUSH:
  case CUPTI_ACTIVITY_OVERHEAD_CUPTI_INSTRUMENTATION:
  case CUPTI_ACTIVITY_OVERHEAD_CUPTI_RESOURCE:
  case CUPTI_ACTIVITY_OVERHEAD_ACTIVITY_BUFFER_REQUEST:
  case unifiedMemorySetUp:
    return addHost(record);
  default: // A wait for room in the command buffer, say, is part of its call.
    return;
  }
}

void Decoder::addHost(HostRecord record) {
  std::tie(record.start, record.end) = timesOf(record, record.correlation);
  if (record.activity == HostActivity::Initialisation && record.start) [[unlikely]] {
    addInitialisation(record, 0);
    initialisations[initialisationCount++ % initialisations.size()] = record;
  } else {
    delivery->add(record);
  }
}

/// Adds what no earlier span has covered.
void Decoder::addInitialisation(HostRecord record, size_t firstToCompare) {
  for (size_t index = firstToCompare; index < initialisations.size(); ++index) {
    const HostRecord &earlier = initialisations[index];
    if (earlier.thread != record.thread || earlier.end <= record.start ||
        earlier.start >= record.end)
      continue;
    if (HostRecord before = record; record.start < earlier.start) {
      before.end = earlier.start;
      addInitialisation(before, index + 1);
    }
    if (earlier.end >= record.end)
      return;
    record.start = earlier.end;
  }
  delivery->add(record);
}

template <typename Record>
void Decoder::addTransfer(const Record &record, TransferKind kind, Charge charge) {
  const auto [start, end] = timesOf(record, record.correlationId);
  delivery->add(TransferRecord{charge,
                               device(record.deviceId),
                               kind,
                               start,
                               end,
                               record.bytes,
                               {record.streamId, record.correlationId}});
}

Origin Decoder::originOfWork(uint32_t id) {
  if (const std::optional<Origin> origin = origins->find(id, DeviceRecord)) [[likely]]
    return *origin;
  delivery->note("Some GPU work is counted outside all regions: no call that started it is known");
  return {};
}

DeviceIndex Decoder::device(uint32_t number) {
  if (number < devices.size() && devices[number]) [[likely]]
    return *devices[number];
  const Gpu *gpu = gpuNumbered(number);
  const DeviceIndex index = delivery->device(DeviceApi::Cuda, number, gpu ? gpu->name : "");
  if (gpu && number < devices.size())
    devices[number] = index;
  return index;
}

Decoder::KnownKernel &Decoder::recognise(const char *name) {
  KnownKernel &known = kernels[reinterpret_cast<uintptr_t>(name) % kernels.size()];
  if (!known.name || (name != latestName && std::strcmp(known.text.c_str(), name) != 0)) {
    known.text = name;
    known.name = delivery->kernelName(known.text);
  }
  latestName = name;
  return known;
}

} // namespace pragmeter::cupti
