#include "report/text/DeviceTables.h"

#include "report/figures/DeviceMetrics.h"
#include "report/figures/DeviceViews.h"
#include "support/Units.h"

namespace pragmeter {
namespace {

bool hasDeviceFigures(const Region &region) { return region.device != nullptr; }

std::string accountTable(const Tree &tree) {
  const Report &report = tree.report;
  if (!anyRegion(report, accountOf))
    return {};
  RegionTable table(tree, "Time account", hasDeviceFigures);
  table.addFigures("account");
  return table.render(deviceLabelRoom);
}

std::string verdictTable(const Tree &tree) {
  const Report &report = tree.report;
  RegionTable table(tree, "GPU", hasDeviceFigures);
  table.addFigures("launches bytes_to_device bytes_from_device gpu_utilisation resident_seconds");
  const auto verdict = [&](const Subject &s) {
    return std::string(verdictOf(report, s.region).value_or("-"));
  };
  table.add("Verdict", verdict, true);
  return table.render(deviceLabelRoom);
}

/// Metric names are long, and so each has a line.
std::string metricTable(const Report &report) {
  const std::vector<std::string> &names = report.device.metrics;
  if (names.empty())
    return {};
  TextTable table{"GPU metrics", {{"Value"}}};
  for (const KernelWork &kernel : workByKernel(report)) {
    table.addRow({printable(report.device.kernels[kernel.total.name])},
                 {std::string(verdictOf(report, kernel.total).value_or(""))});
    for (size_t metric = 0; metric < names.size(); ++metric)
      table.addRow({printable(names[metric]), 1}, {showNumber(metricOf(kernel.total, metric))});
  }
  return table.render();
}

} // namespace

void addDeviceColumns(RegionTable &table, const Report &report) {
  if (report.device.watched && anyRegion(report, hasDeviceFigures))
    table.addFigures("kernel_seconds transfer_seconds");
}

std::string deviceTables(const Tree &tree) {
  const Report &report = tree.report;
  if (!report.device.watched)
    return {};
  return accountTable(tree) + verdictTable(tree) + metricTable(report);
}

} // namespace pragmeter
