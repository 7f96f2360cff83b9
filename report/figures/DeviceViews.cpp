#include "report/figures/DeviceViews.h"

#include <map>

namespace pragmeter {
namespace {

auto longestFirst(const KernelFigures &kernel) {
  return std::pair(UINT64_MAX - kernel.launches.time, kernel.name);
}

} // namespace

WorkSummary::WorkSummary(const Report &report, const DeviceWork &work) {
  for (const KernelFigures &kernel : work.kernels)
    kernels.add(kernel, report.device.metrics);
  for (const TransferFigures &transfer : work.transfers) {
    byKind[transfer.kind].add(transfer);
    transfers.add(transfer);
    if (goesToDevice(transfer.kind))
      toDevice.add(transfer);
    if (comesFromDevice(transfer.kind))
      fromDevice.add(transfer);
  }
  kernels.launches.isLowerBound |= work.conditionalGraphs != 0;
  isLowerBound = kernels.launches.isLowerBound || transfers.copies.isLowerBound;
}

std::vector<KernelFigures> kernelsOf(const Report &report, const DeviceWork &work) {
  DeviceWork merged;
  for (const KernelFigures &kernel : work.kernels)
    merged.kernel(0, kernel.name).add(kernel, report.device.metrics);
  std::ranges::sort(merged.kernels, {}, longestFirst);
  return std::move(merged.kernels);
}

std::vector<SiteWork> workBySite(const Report &report) {
  std::vector<Sum> calls(report.sites.size());
  for (const Region &region : report.regions)
    calls[region.site] += region.totals.calls;

  std::vector<SiteWork> sites;
  std::map<uint32_t, size_t> places;
  for (const Region &region : report.regions) {
    const Site &site = report.sites[region.site];
    const bool forDevices = site.kind == SiteKind::Launch || site.kind == SiteKind::Offload;
    if (!region.device || (!forDevices && region.device->own.empty()))
      continue;
    const auto [place, isNew] = places.try_emplace(region.site, sites.size());
    if (isNew)
      sites.push_back({&site, calls[region.site], false, {}});
    sites[place->second].unwatched |= forDevices && region.device->unwatched;
    sites[place->second].work.add(region.device->own, report.device.metrics);
  }
  if (!report.device.outside.empty())
    sites.push_back({nullptr, 0, false, report.device.outside});
  return sites;
}

std::vector<KernelWork> workByKernel(const Report &report) {
  std::vector<KernelWork> kernels(report.device.kernels.size());
  for (const SiteWork &site : workBySite(report))
    for (const KernelFigures &kernel : kernelsOf(report, site.work)) {
      KernelWork &sum = kernels[kernel.name];
      sum.total.name = kernel.name;
      sum.total.add(kernel, report.device.metrics);
      sum.sites.emplace_back(site.site, kernel);
    }
  std::ranges::sort(kernels, {}, [](const KernelWork &k) { return longestFirst(k.total); });
  return kernels;
}

std::vector<WorkOfDevice> workByDevice(const Report &report) {
  std::vector<WorkOfDevice> devices;
  devices.reserve(report.device.devices.size());
  for (const DeviceTotals &totals : report.device.devices)
    devices.push_back({&totals, {}});
  for (const SiteWork &site : workBySite(report)) {
    for (const KernelFigures &kernel : site.work.kernels)
      devices[kernel.device]
          .work.kernel(kernel.device, kernel.name)
          .add(kernel, report.device.metrics);
    for (const TransferFigures &transfer : site.work.transfers)
      devices[transfer.device].work.transfer(transfer.device, transfer.kind).add(transfer);
  }
  std::ranges::sort(devices, {}, [](const WorkOfDevice &entry) {
    const Member owner = entry.totals->owner.value_or(Member{});
    return std::tuple(owner.rank.value_or(UINT32_MAX), owner.pid, entry.totals->device.api,
                      entry.totals->device.number, entry.totals);
  });
  return devices;
}

} // namespace pragmeter
