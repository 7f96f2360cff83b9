#include "runtime/device/Ledger.h"
#include "support/Rounding.h"

#include <cmath>

namespace pragmeter {
namespace {

template <typename Record> Occurrences occurrenceOf(const Record &record) {
  const bool timed = record.start && record.end >= record.start;
  return {1, !timed, timed ? record.end - record.start : 0};
}

void includeShape(ShapeRanges &ranges, const LaunchShape &shape) {
  for (size_t axis = 0; axis < shape.grid.size(); ++axis) {
    ranges.grid[axis].include(shape.grid[axis]);
    ranges.block[axis].include(shape.block[axis]);
  }
  ranges.registers.include(shape.registers);
  ranges.sharedBytes.include(shape.sharedBytes);
  if (shape.occupancy >= 0)
    ranges.occupancy.include(rounded(double(shape.occupancy) * ShapeRanges::fullOccupancy));
  ranges.cachePreferences |= 1U << unsigned(shape.cache);
}

constexpr PerValue<HostActivity, TimePart> partOfActivity{
    {TimePart::Profiler, TimePart::Initialisation, TimePart::Allocation, TimePart::CopyCall,
     TimePart::Api, TimePart::Api}};

} // namespace

Charge Ledger::region(Charge parent, uint32_t site) {
  if (const auto found = regions.find({parent, site}); found != regions.end())
    return found->second;
  const Charge added = timelines.addRegion(parent);
  figures.rows.resize(added + 1);
  siteOfRegion.resize(added + 1);
  siteOfRegion[added] = site;
  return regions[{parent, site}] = added;
}

DeviceIndex Ledger::device(DeviceApi api, uint32_t number) {
  std::vector<Device> &devices = figures.devices;
  for (size_t index = 0; index < devices.size(); ++index)
    if (devices[index].api == api && devices[index].number == number)
      return index;
  devices.push_back({api, number, {}, {}});
  return devices.size() - 1;
}

KernelName Ledger::kernelName(std::string_view name) {
  if (const auto found = kernelNames.find(name); found != kernelNames.end())
    return found->second;
  figures.kernels.emplace_back(name);
  return kernelNames[std::string(name)] = figures.kernels.size() - 1;
}

void Ledger::note(std::string_view text) {
  constexpr size_t mostNotes = 100;
  if (notes.size() < mostNotes && std::ranges::find(notes, text) == notes.end())
    notes.emplace_back(text);
}

// Another client of CUPTI may push ids of its own.
DeviceWork &Ledger::workOf(Charge charge) {
  return figures.rows[charge < figures.rows.size() ? charge : outsideRegions].work;
}

void Ledger::askWhose(const Question &question, const Uncorrelated &record) {
  uncorrelated.emplace_back(question, record);
  events += 2; // It takes that much more room than a span.
}

void Ledger::add(const KernelRecord &record) {
  KernelFigures &kernel = workOf(record.charge).kernel(record.device, record.name);
  const Occurrences launch = occurrenceOf(record);
  kernel.launches.add(launch);
  if (record.shape)
    includeShape(kernel.shape, *record.shape);
  if (launch.untimed)
    return;
  kernel.duration.include(launch.time);
  timelines.addOnDevice(record.device, {record.start, record.end, TimePart::Kernel, record.charge});
}

void Ledger::add(const TransferRecord &record) {
  if (record.charge == chargeByTime)
    askWhose({record.start, {}}, record);
  else
    book(record.charge, record);
  const bool withHost = goesToDevice(record.kind) || comesFromDevice(record.kind);
  if (!occurrenceOf(record).untimed)
    timelines.addOnDevice(
        record.device,
        {record.start, record.end, withHost ? TimePart::HostTransfer : TimePart::LocalTransfer});
}

void Ledger::add(const FaultRecord &record) { askWhose({record.time, {}}, record); }

void Ledger::add(const HostRecord &record) {
  if (record.charge == chargeByTime)
    askWhose({record.start, record.thread}, record);
  else if (record.charge != uncharged)
    book(record.charge, record);
  if (!occurrenceOf(record).untimed)
    timelines.addOnThread(record.thread,
                          {record.start, record.end, partOfActivity[record.activity]});
}

void Ledger::add(const MetricRecord &record) {
  std::vector<MetricValue> &metrics =
      workOf(record.charge).kernel(record.device, record.name).metrics;
  metrics.resize(figures.metrics.size());
  const double weight = record.weight > 0 && std::isfinite(record.weight) ? record.weight : 1;
  for (size_t metric = 0; metric < std::min(metrics.size(), record.values.size()); ++metric)
    if (std::isfinite(record.values[metric]))
      metrics[metric].add({record.values[metric], weight}, figures.metrics[metric]);
}

void Ledger::book(Charge charge, const TransferRecord &record) {
  workOf(charge)
      .transfer(record.device, record.kind)
      .add({record.device, record.kind, occurrenceOf(record), record.bytes});
}

void Ledger::book(Charge charge, const FaultRecord &record) {
  DeviceWork &work = workOf(charge);
  (record.onDevice ? work.deviceFaults : work.hostFaults) += record.count;
}

void Ledger::book(Charge charge, const HostRecord &record) {
  workOf(charge).calls[record.activity].add(occurrenceOf(record));
}

void Ledger::endRound(uint64_t now) {
  events = 0;
  roundEnds.push_back(now);
  if (roundEnds.size() <= roundsKept)
    return;
  const uint64_t until = roundEnds.front();
  roundEnds.pop_front();
  settle(until);
}

void Ledger::settle(uint64_t until) {
  const auto timeOf = [](const auto &entry) { return entry.first.time; };
  const auto due = std::ranges::partition(
      uncorrelated, [&](const auto &entry) { return timeOf(entry) >= until; });
  std::ranges::sort(due, {}, timeOf);
  std::vector<Question> questions;
  questions.reserve(due.size());
  for (const auto &[question, record] : due)
    questions.push_back(question);
  timelines.answer(questions);
  for (size_t at = 0; at < questions.size(); ++at)
    std::visit([&](const auto &record) { book(questions[at].answer, record); }, due[at].second);
  uncorrelated.erase(due.begin(), due.end());
  timelines.settle(until);
}

} // namespace pragmeter
