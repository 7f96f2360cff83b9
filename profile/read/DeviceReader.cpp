#include "profile/read/DeviceReader.h"

#include "profile/read/ProfileReader.h"

namespace pragmeter {
namespace {

/// Years of nanoseconds, and yet the parts of an account can be added.
constexpr uint64_t longestPart = uint64_t{1} << 59;

Range readRange(element value) {
  if (value.is_null())
    return {};
  Fields fields(value, "a range");
  const Range range{as<uint64_t>(fields.next(), "a range"), as<uint64_t>(fields.next(), "a range")};
  if (range.empty())
    damaged("a range", "ends before it starts");
  return range;
}

Occurrences readOccurrences(Fields &fields) {
  Occurrences occurrences;
  occurrences.count = asBelow(limit62, fields.next(), "a device count");
  occurrences.untimed = asBelow(occurrences.count + 1, fields.next(), "an untimed count");
  occurrences.time = asBelow(longestPart, fields.next(), "a device time");
  return occurrences;
}

TimeAccount readAccount(element value) {
  Fields fields(value, "a time account");
  TimeAccount account;
  for (uint64_t &part : account.parts)
    part = asBelow(longestPart, fields.next(), "a part of a time account");
  account.uncertain = asBelow(limit62, fields.next(), "a time account's uncertainty");
  account.unawaited = asBelow(limit62, fields.next(), "a time account's unawaited transfers");
  return account;
}

void readKernel(element value, const DeviceProfile &profile, DeviceWork &work) {
  Fields fields(value, "a kernel");
  KernelFigures kernel;
  kernel.device = asBelow(profile.devices.size(), fields.next(), "a kernel's device");
  kernel.name = asBelow(profile.kernels.size(), fields.next(), "a kernel's name");
  kernel.launches = readOccurrences(fields);
  kernel.duration = readRange(fields.next());
  ShapeRanges &shape = kernel.shape;
  for (auto *axes : {&shape.grid, &shape.block})
    for (Range &axis : *axes)
      axis = readRange(fields.next());
  for (Range *range : {&shape.registers, &shape.sharedBytes, &shape.occupancy})
    *range = readRange(fields.next());
  shape.cachePreferences = asBelow(UINT8_MAX + 1, fields.next(), "a kernel's cache preferences");
  for (element metric : as<array>(fields.next(), "a kernel's metrics")) {
    Fields pair(metric, "a metric");
    const std::optional<double> figure = asOptional<double>(pair.next(), "a metric");
    const double weight = asOptional<double>(pair.next(), "a metric's weight").value_or(0);
    if (weight < 0)
      damaged("a metric's weight", "is negative");
    kernel.metrics.push_back({figure.value_or(0), figure ? weight : 0});
  }
  if (kernel.metrics.size() > profile.metrics.size())
    damaged("a kernel", "has more values than there are metrics");
  work.kernel(kernel.device, kernel.name).add(kernel, profile.metrics);
}

void readWork(object fields, const DeviceProfile &profile, DeviceWork &work) {
  for (element kernel : memberAs<array>(fields, "kernels"))
    readKernel(kernel, profile, work);
  for (element value : memberAs<array>(fields, "transfers")) {
    Fields transfer(value, "a transfer");
    const uint32_t device = asBelow(profile.devices.size(), transfer.next(), "a transfer's device");
    if (const auto kind =
            asNamed<TransferKind>(transferKindNames, transfer.next(), "a transfer's kind"))
      work.transfer(device, *kind)
          .add({device, *kind, readOccurrences(transfer),
                asBelow(limit62, transfer.next(), "a transfer's bytes")});
  }
  for (element value : memberAs<array>(fields, "calls")) {
    Fields calls(value, "a kind of call");
    if (const auto activity =
            asNamed<HostActivity>(hostActivityNames, calls.next(), "a kind of call"))
      work.calls[*activity].add(readOccurrences(calls));
  }
  Fields faults(member(fields, "faults"), "faults");
  work.hostFaults = asBelow(limit62, faults.next(), "faults");
  work.deviceFaults = asBelow(limit62, faults.next(), "faults");
  if (!fields["conditional_graphs"].error())
    work.conditionalGraphs =
        asBelow(limit62, member(fields, "conditional_graphs"), "conditional_graphs");
}

void readDevice(element value, Device &device) {
  const auto fields = as<object>(value, "a device");
  const auto api = asNamed<DeviceApi>(deviceApiNames, member(fields, "api"), "a device's api");
  if (!api)
    throw InputError("has a kind of device that this Pragmeter does not know; upgrade Pragmeter");
  device = {*api, uint32_t(asBelow(limit32, member(fields, "number"), "a device's number")),
            std::string(memberAs<std::string_view>(fields, "name")),
            readAccount(member(fields, "busy"))};
}

} // namespace

std::optional<DeviceProfile> readDeviceProfile(object root, size_t pathCount) {
  if (root["device"].error())
    return std::nullopt;
  const auto fields = memberAs<object>(root, "device");
  DeviceProfile profile;
  for (element name : memberAs<array>(fields, "watched"))
    if (const auto api = asNamed<DeviceApi>(deviceApiNames, name, "watched"))
      profile.watched[*api] = true;
  profile.records = memberAs<uint64_t>(fields, "records");
  profile.droppedRecords = memberAs<uint64_t>(fields, "dropped");
  profile.countsFaults = fields["counts_faults"].error() || memberAs<bool>(fields, "counts_faults");
  readList(fields, "devices", profile.devices, readDevice);
  readTexts(fields, "kernels", profile.kernels, "the name of a kernel or metric");
  readTexts(fields, "metrics", profile.metrics, "the name of a kernel or metric");
  if (profile.metrics.size() > limits::events)
    throw InputError(fmt::format("has more than the {} GPU metrics allowed", limits::events));
  profile.metricPasses = asBelow(limit32, member(fields, "passes"), "passes");

  readList(fields, "rows", profile.rows, [&](element value, DeviceRow &row) {
    const auto rowFields = as<object>(value, "a device row");
    const auto path = memberAs<int64_t>(rowFields, "path");
    if (path < noParent || path >= int64_t(pathCount))
      damaged("a device row's path", "is out of range");
    row.path = int32_t(path);
    if (!rowFields["account"].error())
      row.account = readAccount(member(rowFields, "account"));
    if (!rowFields["kernels"].error())
      readWork(rowFields, profile, row.work);
  });
  return profile;
}

} // namespace pragmeter
