#include "report/text/DeviceTables.h"

#include "report/figures/DeviceMetrics.h"
#include "report/figures/DeviceViews.h"
#include "support/Units.h"

namespace pragmeter {
namespace {

bool hasDeviceFigures(const Region &region) { return region.device != nullptr; }

/// A region that has nothing to do with devices gets an empty cell.
template <typename Cell>
void addWorkColumn(RegionTable &table, const Report &report, const char *title, Cell cellOf) {
  table.addForRegions(title, [&](const Region &r) -> std::string {
    if (!r.device)
      return {};
    const WorkSummary work(report, r.device->all);
    return r.device->unwatched ? "-" : markBound(work.isLowerBound, cellOf(work));
  });
}

std::string accountTable(const Report &report) {
  if (!anyRegion(report, accountOf))
    return {};
  RegionTable table(report, "Time account", hasDeviceFigures);
  for (const AccountLine &line : accountLines)
    table.addForRegions(std::string(line.heading), [&](const Region &r) {
      const TimeAccount *account = accountOf(r);
      return showDuration(account ? std::optional<double>(line.of(*account)) : std::nullopt);
    });
  constexpr size_t labelRoom = 34;
  return table.render(labelRoom);
}

std::string verdictTable(const Report &report) {
  RegionTable table(report, "GPU", hasDeviceFigures);
  addWorkColumn(table, report, "Launches",
                [](const WorkSummary &w) { return showCount(w.kernels.launches.count); });
  addWorkColumn(table, report, "To GPU",
                [](const WorkSummary &w) { return showAmount(w.toDevice.bytes, "B"); });
  addWorkColumn(table, report, "From GPU",
                [](const WorkSummary &w) { return showAmount(w.fromDevice.bytes, "B"); });
  table.addForRegions("Busy", [](const Region &r) { return showPercent(utilisationOf(r)); });
  table.addForRegions("Resident",
                      [&](const Region &r) { return showDuration(residentTimeOf(report, r)); });
  table
      .addForRegions(
          "Verdict",
          [&](const Region &r) { return std::string(verdictOf(report, r).value_or("-")); })
      .alignLeft = true;
  constexpr size_t labelRoom = 34;
  return table.render(labelRoom);
}

/// Metric names are long, and so each has a line.
std::string metricTable(const Report &report) {
  const std::vector<std::string> &names = report.device.metrics;
  if (names.empty())
    return {};
  TextTable table{"GPU metrics", {}, {{"Value", {}}}};
  std::vector<std::string> &cells = table.columns.front().cells;
  for (const KernelWork &kernel : workByKernel(report)) {
    table.labels.push_back({printable(report.device.kernels[kernel.total.name])});
    cells.emplace_back(verdictOf(report, kernel.total).value_or(""));
    for (size_t metric = 0; metric < names.size(); ++metric) {
      table.labels.push_back({printable(names[metric]), 1});
      cells.push_back(showNumber(metricOf(kernel.total, metric)));
    }
  }
  return table.render();
}

} // namespace

void addDeviceColumns(RegionTable &table, const Report &report) {
  if (!report.device.watched || !anyRegion(report, hasDeviceFigures))
    return;
  addWorkColumn(table, report, "On GPU",
                [](const WorkSummary &w) { return showDuration(w.kernels.launches.knownTime()); });
  addWorkColumn(table, report, "Copies",
                [](const WorkSummary &w) { return showDuration(w.transfers.copies.knownTime()); });
}

std::string deviceTables(const Report &report) {
  if (!report.device.watched)
    return {};
  return accountTable(report) + verdictTable(report) + metricTable(report);
}

} // namespace pragmeter
