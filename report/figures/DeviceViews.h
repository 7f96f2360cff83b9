// The device work of a report, summed by site, by kernel and by device.
#pragma once

#include "report/figures/Report.h"

namespace pragmeter {

/// Over all kernels and devices.
struct WorkSummary {
  WorkSummary(const Report &report, const DeviceWork &work);

  KernelFigures kernels;
  PerValue<TransferKind, TransferFigures> byKind{};
  TransferFigures transfers, toDevice, fromDevice;
  bool isLowerBound = false; ///< Some of the work may not have been traced.
};

/// Whether a figure is only a lower bound. Dropped records may have been of any region or kernel.
inline bool missesWork(const Report &report, bool isPartlyTraced) {
  return isPartlyTraced || report.device.droppedRecords != 0;
}

/// Each kernel over all devices, the longest first.
std::vector<KernelFigures> kernelsOf(const Report &report, const DeviceWork &work);

/// A site's own work, over all its call paths.
struct SiteWork {
  const Site *site = nullptr; ///< Null for what no region enclosed.
  Sum calls = 0;
  bool unwatched = false;
  DeviceWork work;
};
/// Every launch and offload site, and any other that work was charged to, in the regions' order.
std::vector<SiteWork> workBySite(const Report &report);

struct KernelWork {
  KernelFigures total;
  std::vector<std::pair<const Site *, KernelFigures>> sites;
};
/// The longest first.
std::vector<KernelWork> workByKernel(const Report &report);

struct WorkOfDevice {
  const DeviceTotals *totals = nullptr;
  DeviceWork work; ///< Only kernels and transfers.
};
/// By rank, and then by number.
std::vector<WorkOfDevice> workByDevice(const Report &report);

} // namespace pragmeter
