#include "profile/DeviceWriter.h"

namespace pragmeter {
namespace {

void writeRange(JsonWriter &json, Range range) {
  if (range.empty())
    json.null();
  else
    json.open('[').value(range.min).value(range.max).close(']');
}

void writeOccurrences(JsonWriter &json, const Occurrences &occurrences) {
  json.value(occurrences.count).value(occurrences.untimed).value(occurrences.time);
}

void writeAccount(JsonWriter &json, const TimeAccount &account) {
  json.open('[');
  for (const uint64_t part : account.parts)
    json.value(part);
  json.value(account.uncertain).value(account.unawaited).close(']');
}

void writeKernel(JsonWriter &json, const KernelFigures &kernel) {
  writeOccurrences(json.open('[').value(kernel.device).value(kernel.name), kernel.launches);
  writeRange(json, kernel.duration);
  const ShapeRanges &shape = kernel.shape;
  for (const auto &axes : {shape.grid, shape.block})
    for (const Range axis : axes)
      writeRange(json, axis);
  for (const Range range : {shape.registers, shape.sharedBytes, shape.occupancy})
    writeRange(json, range);
  json.value(shape.cachePreferences).open('[');
  for (const MetricValue &metric : kernel.metrics)
    json.open('[').value(metric.value).value(metric.weight).close(']');
  json.close(']').close(']');
}

void writeDeviceRow(JsonWriter &json, const DeviceRow &row) {
  json.member("path", row.path);
  if (row.account)
    writeAccount(json.key("account"), *row.account);
  if (!row.work.empty()) {
    json.key("kernels").list(row.work.kernels, [&](auto &kernel) { writeKernel(json, kernel); });
    json.key("transfers").open('[');
    for (const TransferFigures &transfer : row.work.transfers) {
      json.open('[').value(transfer.device).value(transferKindNames[transfer.kind]);
      writeOccurrences(json, transfer.copies);
      json.value(transfer.bytes).close(']');
    }
    json.close(']').key("calls").open('[');
    for (const HostActivity activity : valuesOf<HostActivity>())
      if (const Occurrences &calls = row.work.calls[activity]; calls.count) {
        writeOccurrences(json.open('[').value(hostActivityNames[activity]), calls);
        json.close(']');
      }
    json.close(']').key("faults").open('[');
    json.value(row.work.hostFaults).value(row.work.deviceFaults).close(']');
    if (row.work.conditionalGraphs)
      json.member("conditional_graphs", row.work.conditionalGraphs);
  }
}

} // namespace

void writeDeviceProfile(JsonWriter &json, const DeviceProfile &profile) {
  json.open('{').key("watched").open('[');
  for (const DeviceApi api : valuesOf<DeviceApi>())
    if (profile.watched[api])
      json.value(deviceApiNames[api]);
  json.close(']').member("records", profile.records).member("dropped", profile.droppedRecords);
  json.member("counts_faults", profile.countsFaults);
  json.newLine().key("devices").open('[');
  for (const Device &device : profile.devices) {
    json.open('{').member("api", deviceApiNames[device.api]).member("number", device.number);
    writeAccount(json.member("name", device.name).key("busy"), device.busy);
    json.close('}');
  }
  json.close(']').newLine().member("kernels", profile.kernels);
  json.newLine().member("metrics", profile.metrics).member("passes", profile.metricPasses);
  json.newLine().key("rows").objects(profile.rows, writeDeviceRow).close('}');
}

} // namespace pragmeter
