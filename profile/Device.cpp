#include "profile/Device.h"

#include <limits>
#include <numeric>
#include <utility>

namespace pragmeter {

uint64_t TimeAccount::total() const {
  return std::accumulate(parts.begin(), parts.end(), uint64_t{0});
}

void TimeAccount::add(const TimeAccount &other) {
  for (const TimePart part : valuesOf<TimePart>())
    parts[part] += other.parts[part];
  uncertain += other.uncertain;
  unawaited += other.unawaited;
}

void Occurrences::add(const Occurrences &other) {
  count += other.count;
  untimed += other.untimed;
  time += other.time;
  missingTime += other.missingTime;
  isLowerBound |= other.isLowerBound;
}

void Occurrences::estimateMissingTime() {
  missingTime = untimed < count ? double(time) * double(untimed) / double(count - untimed)
                : untimed       ? std::numeric_limits<double>::infinity()
                                : 0;
}

std::optional<double> Occurrences::knownTime() const {
  if (untimed > count / deviceTolerance || missingTime * (deviceTolerance - 1) > double(time) + 1)
    return std::nullopt;
  return double(time);
}

void ShapeRanges::include(const ShapeRanges &other) {
  for (size_t axis = 0; axis < grid.size(); ++axis) {
    grid[axis].include(other.grid[axis]);
    block[axis].include(other.block[axis]);
  }
  registers.include(other.registers);
  sharedBytes.include(other.sharedBytes);
  occupancy.include(other.occupancy);
  cachePreferences |= other.cachePreferences;
}

void MetricValue::add(MetricValue other, std::string_view name) {
  if (other.weight == 0)
    return;
  if (weight == 0)
    value = other.value;
  else if (name.ends_with(".sum"))
    value += other.value;
  else if (name.ends_with(".max"))
    value = std::max(value, other.value);
  else if (name.ends_with(".min"))
    value = std::min(value, other.value);
  else
    value += (other.value - value) * (other.weight / (weight + other.weight));
  weight += other.weight;
}

void KernelFigures::add(const KernelFigures &other, const std::vector<std::string> &metricNames) {
  launches.add(other.launches);
  duration.include(other.duration);
  shape.include(other.shape);
  metrics.resize(std::max(metrics.size(), other.metrics.size()));
  for (size_t metric = 0; metric < other.metrics.size(); ++metric)
    metrics[metric].add(other.metrics[metric], metricNames[metric]);
}

void TransferFigures::add(const TransferFigures &other) {
  copies.add(other.copies);
  bytes += other.bytes;
}

KernelFigures &DeviceWork::kernel(uint32_t device, uint32_t name) {
  const auto keyOf = [](const KernelFigures &kernel) {
    return std::pair(kernel.device, kernel.name);
  };
  auto at = std::ranges::lower_bound(kernels, std::pair(device, name), {}, keyOf);
  if (at == kernels.end() || keyOf(*at) != std::pair(device, name)) {
    at = kernels.emplace(at);
    at->device = device;
    at->name = name;
  }
  return *at;
}

TransferFigures &DeviceWork::transfer(uint32_t device, TransferKind kind) {
  const auto keyOf = [](const TransferFigures &transfer) {
    return std::pair(transfer.device, transfer.kind);
  };
  auto at = std::ranges::lower_bound(transfers, std::pair(device, kind), {}, keyOf);
  if (at == transfers.end() || keyOf(*at) != std::pair(device, kind))
    at = transfers.insert(at, {device, kind, {}, 0});
  return *at;
}

bool DeviceWork::empty() const {
  return kernels.empty() && transfers.empty() && !hostFaults && !deviceFaults &&
         !conditionalGraphs && std::ranges::none_of(calls, &Occurrences::count);
}

void DeviceWork::add(const DeviceWork &other, const std::vector<std::string> &metricNames) {
  for (const KernelFigures &part : other.kernels)
    kernel(part.device, part.name).add(part, metricNames);
  for (const TransferFigures &part : other.transfers)
    transfer(part.device, part.kind).add(part);
  addHostSide(other);
}

void DeviceWork::addHostSide(const DeviceWork &other) {
  for (const HostActivity activity : valuesOf<HostActivity>())
    calls[activity].add(other.calls[activity]);
  hostFaults += other.hostFaults;
  deviceFaults += other.deviceFaults;
  conditionalGraphs += other.conditionalGraphs;
}

} // namespace pragmeter
