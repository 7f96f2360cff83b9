#include "report/formats/json/DeviceJson.h"

#include "profile/Json.h"
#include "report/figures/DeviceMetrics.h"
#include "report/figures/DeviceViews.h"
#include "report/figures/Metrics.h"

namespace pragmeter {
namespace {

std::optional<uint64_t> boundOf(Range range, uint64_t Range::*bound) {
  return range.empty() ? std::nullopt : std::optional(range.*bound);
}

std::optional<double> bytesPerSecond(const TransferFigures &transfer) {
  return ratio(transfer.bytes, seconds(transfer.copies.knownTime()));
}

void writeShape(JsonWriter &json, const ShapeRanges &shape) {
  const auto corner = [&](const char *key, const std::array<Range, 3> &axes,
                          uint64_t Range::*bound) {
    if (axes[0].empty())
      json.key(key).null();
    else
      json.member(key, std::vector{axes[0].*bound, axes[1].*bound, axes[2].*bound});
  };
  const auto range = [&](const char *key, Range values, double unit) {
    if (values.empty())
      json.key(key).null();
    else
      json.member(key, std::vector{double(values.min) / unit, double(values.max) / unit});
  };
  corner("grid_min", shape.grid, &Range::min);
  corner("grid_max", shape.grid, &Range::max);
  corner("block_min", shape.block, &Range::min);
  corner("block_max", shape.block, &Range::max);
  range("registers", shape.registers, 1);
  range("shared_bytes", shape.sharedBytes, 1);
  range("occupancy", shape.occupancy, ShapeRanges::fullOccupancy);
  std::vector<std::string_view> preferences;
  for (const CachePreference preference : valuesOf<CachePreference>())
    if (shape.cachePreferences >> unsigned(preference) & 1)
      preferences.push_back(cachePreferenceNames[preference]);
  json.member("cache_preference", preferences.empty() ? std::nullopt : std::optional(preferences));
}

void writeKernelMembers(JsonWriter &json, const Report &report, const KernelFigures &kernel) {
  json.member("launches", kernel.launches.count)
      .member("seconds", seconds(kernel.launches.knownTime()))
      .member("mean_seconds", seconds(meanTimeOf(kernel.launches)))
      .member("min_seconds", seconds(boundOf(kernel.duration, &Range::min)))
      .member("max_seconds", seconds(boundOf(kernel.duration, &Range::max)));
  writeShape(json, kernel.shape);
  json.key("metrics").open('{');
  for (size_t metric = 0; metric < report.device.metrics.size(); ++metric)
    json.member(report.device.metrics[metric], metricOf(kernel, metric));
  json.close('}').member("verdict", verdictOf(report, kernel));
  json.member("lower_bound", missesWork(report, kernel.launches.isLowerBound));
}

void writeKernels(JsonWriter &json, const Report &report, const DeviceWork &work) {
  const auto write = [&](JsonWriter &, const KernelFigures &kernel) {
    const DeviceTotals &totals = report.device.devices[kernel.device];
    json.member("name", report.device.kernels[kernel.name]).member("device", totals.device.number);
    if (totals.owner)
      json.member("rank", totals.owner->rank);
    writeKernelMembers(json, report, kernel);
  };
  json.objects(work.kernels, write, false);
}

void writeCopies(JsonWriter &json, const WorkSummary &summary) {
  json.open('{');
  for (const TransferKind kind : valuesOf<TransferKind>()) {
    const TransferFigures &transfer = summary.byKind[kind];
    json.key(transferKindNames[kind])
        .open('{')
        .member("count", transfer.copies.count)
        .member("bytes", transfer.bytes)
        .member("seconds", seconds(transfer.copies.knownTime()))
        .member("bytes_per_second", bytesPerSecond(transfer))
        .close('}');
  }
  json.close('}');
}

/// Unless the work is `known`, every member is null.
class WorkWriter {
public:
  WorkWriter(JsonWriter &json, const Report &report, const DeviceWork &work, bool known)
      : json(json), report(report), work(work), known(known) {}

  void writeDeviceSide() {
    const WorkSummary summary(report, work);
    const KernelFigures &kernels = summary.kernels;
    member("launches", kernels.launches.count);
    member("kernel_seconds", seconds(kernels.launches.knownTime()));
    member("mean_kernel_seconds", seconds(meanTimeOf(kernels.launches)));
    member("min_kernel_seconds", seconds(boundOf(kernels.duration, &Range::min)));
    member("max_kernel_seconds", seconds(boundOf(kernels.duration, &Range::max)));
    member("kernel_verdict", verdictOf(report, kernels));
    member("transfers", summary.transfers.copies.count);
    member("transfer_seconds", seconds(summary.transfers.copies.knownTime()));
    member("bytes_to_device", summary.toDevice.bytes);
    member("bytes_from_device", summary.fromDevice.bytes);
    member("bytes_per_second_to_device", bytesPerSecond(summary.toDevice));
    member("bytes_per_second_from_device", bytesPerSecond(summary.fromDevice));
    member("lower_bound", missesWork(report, summary.isLowerBound));
    if (begin("copies"))
      writeCopies(json, summary);
    if (begin("kernels"))
      writeKernels(json, report, work);
  }

  void writeHostSide() {
    if (!report.device.countsFaults)
      json.key("page_faults").null();
    else if (begin("page_faults"))
      json.open('{').member("host", work.hostFaults).member("device", work.deviceFaults).close('}');
    if (!begin("calls"))
      return;
    json.open('{');
    for (const HostActivity activity : valuesOf<HostActivity>())
      json.key(hostActivityNames[activity])
          .open('{')
          .member("count", work.calls[activity].count)
          .member("seconds", seconds(work.calls[activity].knownTime()))
          .close('}');
    json.close('}');
  }

private:
  bool begin(std::string_view key) {
    json.key(key);
    if (!known)
      json.null();
    return known;
  }
  template <typename T> void member(std::string_view key, const T &value) {
    if (begin(key))
      json.value(value);
  }

  JsonWriter &json;
  const Report &report;
  const DeviceWork &work;
  bool known;
};

void writeAccountOf(JsonWriter &json, FigureWriter &figures, const Subject &subject) {
  const TimeAccount *account = accountOf(subject.region);
  if (!account) {
    json.key("account").null().key("account_error_seconds").null();
    return;
  }
  json.key("account").open('{').member("seconds", seconds(account->total()));
  figures.members("account", subject);
  json.close('}').member("account_error_seconds", seconds(account->uncertain));
}

void writeSiteOrNulls(JsonWriter &json, const Site *site) {
  if (site)
    return writeSiteMembers(json, *site);
  for (const char *key : {"id", "name", "kind", "file", "line", "function"})
    json.key(key).null();
}

void writeSiteWork(JsonWriter &json, const Report &report, const SiteWork &site) {
  writeSiteOrNulls(json, site.site);
  json.member("calls", site.calls).key("device").open('{');
  WorkWriter writer(json, report, site.work, !site.unwatched);
  writer.writeDeviceSide();
  writer.writeHostSide();
  json.close('}');
}

void writeKernelWork(JsonWriter &json, const Report &report, const KernelWork &kernel) {
  json.member("name", report.device.kernels[kernel.total.name]);
  writeKernelMembers(json, report, kernel.total);
  const auto writeOfSite = [&](JsonWriter &, const auto &ofSite) {
    writeSiteOrNulls(json, ofSite.first);
    writeKernelMembers(json, report, ofSite.second);
  };
  json.key("sites").objects(kernel.sites, writeOfSite, false);
}

void writeDeviceWork(JsonWriter &json, const Report &report, const WorkOfDevice &entry) {
  const auto &[totals, work] = entry;
  const Device &device = totals->device;
  json.member("api", deviceApiNames[device.api]);
  json.member("number", device.number).member("name", device.name);
  json.member("processes", totals->processes);
  if (totals->owner)
    json.member("rank", totals->owner->rank).member("pid", totals->owner->pid);
  const DeviceLoad load = loadOf(*totals, work);
  json.member("busy_seconds", seconds(load.busyTime))
      .member("kernel_busy_seconds", seconds(load.kernelTime))
      .member("utilisation", load.utilisation);
  WorkWriter(json, report, work, true).writeDeviceSide();
}

} // namespace

void writeRegionDevice(JsonWriter &json, FigureWriter &figures, const Subject &subject) {
  const Region &region = subject.region;
  figures.open("device", subject);
  WorkWriter writer(json, subject.report, region.device->all, !region.device->unwatched);
  writer.writeDeviceSide();
  writer.writeHostSide();
  writeAccountOf(json, figures, subject);
  json.member("verdict", verdictOf(subject.report, region)).close('}');
}

void writeDeviceMembers(JsonWriter &json, const Report &report) {
  if (!report.device.watched)
    return;
  const auto list = [&](std::string_view key, const auto &elements, auto write) {
    json.newLine().key(key).objects(elements, [&](auto &, auto &one) { write(json, report, one); });
  };
  list("sites", workBySite(report), writeSiteWork);
  list("kernels", workByKernel(report), writeKernelWork);
  list("devices", workByDevice(report), writeDeviceWork);
  json.newLine().member("dropped_records", report.device.droppedRecords);
  json.member("metric_passes", report.device.metricPasses);
}

} // namespace pragmeter
