#include "runtime/device/Source.h"

#include "runtime/device/Watch.h"
#include "runtime/process/Process.h"
#include "runtime/system/Clock.h"
#include "runtime/system/PerThread.h"

namespace pragmeter {
namespace {

constinit Devices *allDevices = nullptr;
constinit PerValue<DeviceApi, std::atomic<bool>> watchedApis{};
/// The first deviceSourceCount are set.
constinit std::array<DeviceSource, size_t(DeviceApi::Count)> deviceSources;
constinit PerThread<std::optional<Charge>> onBehalfOf;
constinit std::atomic<bool> anyWorksOnBehalf = false;

/// What a Delivery gives for a device or name that there was no memory for.
constexpr uint32_t noIndex = UINT32_MAX;

/// False if there is no ledger, or memory ran out.
template <typename Change> bool change(Devices *all, Change apply) noexcept {
  try {
    if (all)
      apply(all->ledger);
    return all;
  } catch (const std::bad_alloc &) {
    return false;
  }
}

template <typename Record> bool namesAreKnown(const DeviceProfile &figures, const Record &record) {
  bool known = true;
  if constexpr (requires { record.device; })
    known &= record.device < figures.devices.size();
  if constexpr (requires { record.name; })
    known &= record.name < figures.kernels.size();
  return known;
}

std::optional<TracedDeviceEvent> eventOf(const KernelRecord &record) {
  const auto [stream, correlation, thread] = record.lineage;
  return {{TracedKind::Kernel, record.name, record.device, stream, thread, correlation}};
}

std::optional<TracedDeviceEvent> eventOf(const TransferRecord &record) {
  const auto [stream, correlation, thread] = record.lineage;
  return {{TracedKind::Transfer, uint32_t(record.kind), record.device, stream, thread, correlation,
           0, 0, record.bytes}};
}

std::optional<TracedDeviceEvent> eventOf(const HostRecord &record) {
  if (!record.correlation)
    return std::nullopt;
  return {{TracedKind::Call, uint32_t(record.activity), 0, 0, record.thread, record.correlation}};
}

template <typename Record> void trace(Devices &all, const Record &record) {
  std::optional<TracedDeviceEvent> event = eventOf(record);
  if (!event || !record.start || record.end < record.start)
    return;
  event->start = record.start;
  event->duration = record.end - record.start;
  all.untraced += all.traced.size() >= settings().traceEvents ||
                  !change(&all, [&](Ledger &) { all.traced.push_back(*event); });
}

template <typename Record> void deliver(Devices *all, const Record &record) {
  if (!all)
    return;
  DeviceProfile &figures = all->ledger.figures;
  const bool kept =
      namesAreKnown(figures, record) && change(all, [&](Ledger &ledger) { ledger.add(record); });
  ++(kept ? figures.records : figures.droppedRecords);
  ++all->ledger.events;
  if constexpr (requires { record.end; })
    if (kept && all->traces)
      trace(*all, record);
}

Devices *devicesIfPossible() noexcept {
  try {
    return &devices();
  } catch (const std::bad_alloc &) {
    return nullptr;
  }
}

void enlist(const DeviceSource &source, bool works) {
  const OverheadGuard guard;
  {
    const std::scoped_lock lock(devicesMutex);
    Devices *all = devicesIfPossible();
    if (!all)
      return;
    const uint32_t count = deviceSourceCount;
    if (count == 0)
      all->watchedSince = readClock();
    all->traces = isMeasuring() && settings().traces;
    if (works)
      watchedApis[source.api] = true;
    if (!std::ranges::count(std::span(deviceSources).first(count), source.api,
                            &DeviceSource::api)) {
      deviceSources[count] = source;
      deviceSourceCount = count + 1;
    }
  }
  startPoster();
  currentCharge();
}

} // namespace

constinit Mutex devicesMutex;

Devices &devices() {
  if (!allDevices)
    allDevices = new Devices;
  return *allDevices;
}

Devices *devicesIfAny() { return allDevices; }

void Devices::collectSteps() {
  for (Watch *watch : watches)
    watch->handOver(*this);
}

void Devices::keepBounded() {
  if (!ledger.roundIsFull())
    return;
  collectSteps();
  stepsLost |= !change(this, [](Ledger &ledger) { ledger.endRound(readClock()); });
}

void addDeviceSource(const DeviceSource &source) { enlist(source, /*works=*/true); }
void expectDeviceSource(const DeviceSource &source) { enlist(source, /*works=*/false); }

void withdrawDeviceSource(DeviceApi api) { watchedApis[api] = false; }

bool isWatched(DeviceApi api) { return watchedApis[api]; }

Charge currentCharge() {
  if (anyWorksOnBehalf.load(std::memory_order_relaxed) && *onBehalfOf)
    return **onBehalfOf;
  ThreadState *thread = hot.thread;
  if (!thread || !ownsFigures() || !deviceSourceCount.load(std::memory_order_relaxed))
    return outsideRegions;
  const InsideRuntime inside;
  if (!thread->triedWatching) [[unlikely]]
    watchThread(*thread, readClock());
  return thread->watch ? thread->watch->current() : outsideRegions;
}

void workOnBehalfOf(std::optional<Charge> region) {
  if (region)
    anyWorksOnBehalf = true;
  if (anyWorksOnBehalf)
    *onBehalfOf = region;
}

void noteDevices(std::string_view text) { Delivery().note(text); }

void flushDevices(Flush how) {
  if (how == Flush::Final)
    noticeMissedCuda();
  for (const DeviceSource &source : std::span(deviceSources).first(deviceSourceCount))
    if (source.flush)
      source.flush(how);
}

uint64_t recordsStillDue() {
  uint64_t due = 0;
  for (const DeviceSource &source : std::span(deviceSources).first(deviceSourceCount))
    due += source.stillDue ? source.stillDue() : 0;
  return due;
}

void forgetDevices() {
  allDevices = nullptr;
  workOnBehalfOf(std::nullopt);
  if (!deviceSourceCount)
    return;
  const OverheadGuard guard;
  uint32_t kept = 0;
  for (const DeviceSource source : std::span(deviceSources).first(deviceSourceCount)) {
    if (source.continuesAfterFork && source.continuesAfterFork() && devicesIfPossible())
      deviceSources[kept++] = source;
    else
      watchedApis[source.api] = false;
  }
  deviceSourceCount = kept;
}

Delivery::Delivery() {
  devicesMutex.lock();
  all = devicesIfPossible();
}

Delivery::~Delivery() {
  if (all)
    all->keepBounded();
  devicesMutex.unlock();
}

DeviceIndex Delivery::device(DeviceApi api, uint32_t number, std::string_view name) {
  DeviceIndex index = noIndex;
  change(all, [&](Ledger &ledger) {
    index = ledger.device(api, number);
    if (!name.empty())
      ledger.figures.devices[index].name = name;
  });
  return index;
}

KernelName Delivery::kernelName(std::string_view name) {
  KernelName index = noIndex;
  change(all, [&](Ledger &ledger) { index = ledger.kernelName(name); });
  return index;
}

void Delivery::add(const KernelRecord &record) { deliver(all, record); }
void Delivery::add(const TransferRecord &record) { deliver(all, record); }
void Delivery::add(const FaultRecord &record) { deliver(all, record); }
void Delivery::add(const HostRecord &record) { deliver(all, record); }
void Delivery::add(const MetricRecord &record) { deliver(all, record); }

void Delivery::addConditionalGraph(Charge charge) {
  change(all, [&](Ledger &ledger) { ++ledger.workOf(charge).conditionalGraphs; });
}

void Delivery::beginCountingFaults() {
  change(all, [](Ledger &ledger) { ledger.figures.countsFaults = true; });
}

void Delivery::addDropped(uint64_t records) {
  change(all, [&](Ledger &ledger) { ledger.figures.droppedRecords += records; });
}

void Delivery::note(std::string_view text) {
  change(all, [&](Ledger &ledger) { ledger.note(text); });
}

void Delivery::nameMetrics(const std::vector<std::string> &names, uint32_t passes) {
  change(all, [&](Ledger &ledger) {
    if (ledger.figures.metrics.empty())
      ledger.figures.metrics = names;
    ledger.figures.metricPasses = std::max(ledger.figures.metricPasses, passes);
  });
}

} // namespace pragmeter
