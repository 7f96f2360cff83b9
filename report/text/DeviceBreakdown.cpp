// The tables of --by=kernel, --by=device and --by=site.
#include "report/figures/DeviceMetrics.h"
#include "report/figures/DeviceViews.h"
#include "report/text/DeviceTables.h"
#include "report/text/SiteNames.h"
#include "support/Units.h"

namespace pragmeter {
namespace {

template <typename Show> std::string showRange(Range range, Show show) {
  if (range.empty())
    return "-";
  return range.min == range.max ? show(range.min) : show(range.min) + ".." + show(range.max);
}

std::string showExtent(const std::array<Range, 3> &axes) {
  size_t shown = axes.size();
  while (shown > 1 && axes[shown - 1].max <= 1)
    --shown;
  std::string text;
  for (size_t axis = 0; axis < shown; ++axis)
    text +=
        (axis ? " x " : "") + showRange(axes[axis], [](uint64_t n) { return std::to_string(n); });
  return text;
}

std::string showCachePreferences(const ShapeRanges &shape) {
  std::string text;
  for (const CachePreference preference : valuesOf<CachePreference>())
    if (shape.cachePreferences >> unsigned(preference) & 1)
      text.append(text.empty() ? "" : ",").append(cachePreferenceNames[preference]);
  return text.empty() ? "-" : text;
}

std::string markBound(bool isLowerBound, const std::string &figure) {
  return isLowerBound && figure != "-" ? ">" + figure : figure;
}

std::string showNumberOf(const Occurrences &all) {
  return markBound(all.isLowerBound, showCount(all.count));
}

std::string showTimeOf(const Occurrences &all) {
  return markBound(all.isLowerBound, showDuration(all.knownTime()));
}

std::string nameOf(const Site *site) { return site ? site->name : outsideName; }

/// The tables that every breakdown has, filled group by group.
class WorkTables {
public:
  WorkTables(const Report &report, const char *title) : report(report), times(title) {}

  void addKernel(const std::string &label, uint32_t depth, const KernelFigures &kernel) {
    times.addLine({printable(label), depth}, kernel);
    if (!kernel.shape.registers.empty())
      shapes.addLine({printable(label), depth}, kernel.shape);
  }

  void addUnwatched(const std::string &label) { times.addLine({printable(label)}, std::nullopt); }

  void addGroup(const std::string &label, const DeviceWork &work, bool evenIfIdle) {
    const WorkSummary summary(report, work);
    const std::vector<KernelFigures> kernels = kernelsOf(report, work);
    if (evenIfIdle || summary.isLowerBound || !kernels.empty())
      addKernel(label, 0, summary.kernels);
    for (const KernelFigures &kernel : kernels)
      if (const std::string &name = report.device.kernels[kernel.name]; name != label)
        addKernel(name, 1, kernel);

    if (!work.transfers.empty())
      transfers.addLine({printable(label)}, std::nullopt);
    for (const TransferKind kind : valuesOf<TransferKind>())
      if (summary.byKind[kind].copies.count) {
        std::string name(transferKindNames[kind]);
        std::ranges::replace(name, '_', ' ');
        transfers.addLine({printable(name), 1}, summary.byKind[kind]);
      }

    const bool faulted = work.hostFaults || work.deviceFaults;
    if (faulted || std::ranges::any_of(work.calls, &Occurrences::count))
      calls.addLine({printable(label)}, work.calls);
    if (faulted)
      faults.addLine({printable(label)}, std::pair(work.hostFaults, work.deviceFaults));
  }

  std::string render() {
    addTimeColumns();
    addShapeColumns();
    transfers.add("Count", [](const TransferFigures &t) { return showNumberOf(t.copies); });
    transfers.add("Bytes",
                  [](auto &t) { return markBound(t.copies.isLowerBound, showCount(t.bytes)); });
    transfers.add("Time", [](const TransferFigures &t) { return showTimeOf(t.copies); });
    transfers.add("GB/s", [](const TransferFigures &t) { return showNumber(bandwidthOf(t)); });
    using enum HostActivity;
    for (const auto &[title, activity] :
         {std::pair("Init", Initialisation), std::pair("Alloc", Allocation),
          std::pair("Copy", Copy), std::pair("Sync", Synchronisation), std::pair("Other", Api)})
      calls.add(title, [at = activity](auto &c) { return showDuration(c[at].knownTime()); });
    faults.add("Host", [](auto &counts) { return showCount(counts.first); });
    faults.add("Device", [](auto &counts) { return showCount(counts.second); });
    return times.render(deviceLabelRoom) + shapes.render(deviceLabelRoom) +
           transfers.render(deviceLabelRoom) + calls.render(deviceLabelRoom) +
           faults.render(deviceLabelRoom);
  }

private:
  void addTimeColumns() {
    const auto bound = [](const KernelFigures &k, uint64_t time) {
      return showDuration(k.duration.empty() ? std::nullopt : std::optional<double>(time));
    };
    times.add("Launches", [](const KernelFigures &k) { return showNumberOf(k.launches); });
    times.add("Total", [](const KernelFigures &k) { return showTimeOf(k.launches); });
    times.add("Mean", [](const KernelFigures &k) { return showDuration(meanTimeOf(k.launches)); });
    times.add("Min", [&](const KernelFigures &k) { return bound(k, k.duration.min); });
    times.add("Max", [&](const KernelFigures &k) { return bound(k, k.duration.max); });
    if (!report.device.metrics.empty())
      times.add("Verdict", [&](const KernelFigures &k) {
        return std::string(verdictOf(report, k).value_or("-"));
      });
  }

  void addShapeColumns() {
    const auto count = [](uint64_t number) { return showCount(number); };
    const auto share = [](uint64_t parts) {
      return showPercent(ratio(parts, ShapeRanges::fullOccupancy));
    };
    shapes.add("Grid", [](const ShapeRanges &s) { return showExtent(s.grid); });
    shapes.add("Block", [](const ShapeRanges &s) { return showExtent(s.block); });
    shapes.add("Registers", [&](const ShapeRanges &s) { return showRange(s.registers, count); });
    shapes.add("Shared", [&](const ShapeRanges &s) { return showRange(s.sharedBytes, count); });
    shapes.add("Cache", showCachePreferences);
    shapes.add("Occupancy", [&](const ShapeRanges &s) { return showRange(s.occupancy, share); });
  }

  const Report &report;
  TableOf<KernelFigures> times;
  TableOf<ShapeRanges> shapes{"Launch shapes"};
  TableOf<TransferFigures> transfers{"Transfers"};
  TableOf<PerValue<HostActivity, Occurrences>> calls{"Time in calls"};
  TableOf<std::pair<uint64_t, uint64_t>> faults{"Unified memory faults"};
};

std::string siteTables(const Report &report) {
  WorkTables tables(report, "By site");
  for (const SiteWork &site : workBySite(report)) {
    const bool launches = site.site && site.site->kind == SiteKind::Launch;
    if (site.unwatched)
      tables.addUnwatched(nameOf(site.site));
    else
      tables.addGroup(nameOf(site.site), site.work, launches);
  }
  return tables.render();
}

std::string kernelTables(const Report &report) {
  WorkTables tables(report, "By kernel");
  for (const KernelWork &kernel : workByKernel(report)) {
    const std::string &name = report.device.kernels[kernel.total.name];
    tables.addKernel(name, 0, kernel.total);
    for (const auto &[site, figures] : kernel.sites)
      if (nameOf(site) != name)
        tables.addKernel(nameOf(site), 1, figures);
  }
  return tables.render();
}

std::string nameOf(const Report &report, const DeviceTotals &totals) {
  std::string name = processPrefixOf(report, totals.owner.value_or(Member()));
  const Device &device = totals.device;
  name.append(deviceApiNames[device.api]).append(" ").append(std::to_string(device.number));
  return device.name.empty() ? name : name + " (" + device.name + ")";
}

std::string perDeviceTables(const Report &report) {
  TableOf<DeviceLoad> loads("By device");
  WorkTables tables(report, "Kernels");
  for (const auto &[totals, work] : workByDevice(report)) {
    loads.addLine({printable(nameOf(report, *totals))}, loadOf(*totals, work));
    tables.addGroup(nameOf(report, *totals), work, false);
  }
  loads.add("Active", [](const DeviceLoad &load) { return showDuration(load.busyTime); });
  loads.add("In kernels", [](const DeviceLoad &load) { return showDuration(load.kernelTime); });
  loads.add("Busy", [](const DeviceLoad &load) { return showPercent(load.utilisation); });
  return loads.render() + tables.render();
}

} // namespace

std::string deviceBreakdown(const Report &report) {
  if (report.breakdown == Breakdown::None || hasMembers(report.breakdown))
    return {};
  const std::string text = report.breakdown == Breakdown::Site     ? siteTables(report)
                           : report.breakdown == Breakdown::Kernel ? kernelTables(report)
                                                                   : perDeviceTables(report);
  return text.empty() ? "\nThere is nothing to break down: no such device work was measured.\n"
                      : text;
}

} // namespace pragmeter
