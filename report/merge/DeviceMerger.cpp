#include "report/merge/DeviceMerger.h"

#include "report/figures/Lifetime.h"

namespace pragmeter {
namespace {

RegionDevice &deviceOf(Region &region) {
  if (!region.device)
    region.device = std::make_unique<RegionDevice>();
  return *region.device;
}

std::optional<DeviceApi> apiOf(const Site &site) {
  if (site.kind == SiteKind::Launch)
    return DeviceApi::Cuda;
  return site.kind == SiteKind::Offload ? std::optional(DeviceApi::OpenMp) : std::nullopt;
}

/// OpenMP does not say what its kernels are called.
std::string nameAfter(const Site *site) {
  if (!site)
    return "target constructs outside regions";
  return site->kind == SiteKind::Offload ? site->name : "target constructs in " + site->name;
}

/// The two differ by rounding, and by what the account did not see: the last moments of a region
/// that is still open, or a longer stay of a thread that was not followed.
void fitAccount(TimeAccount &account, uint64_t elapsed) {
  constexpr uint64_t rounding = 2;
  const uint64_t total = account.total();
  const uint64_t difference = std::max(total, elapsed) - std::min(total, elapsed);
  if (difference > rounding)
    account.uncertain += difference;
  if (elapsed > total)
    account.parts[TimePart::Host] += difference;
  uint64_t excess = elapsed < total ? difference : 0;
  for (auto part = account.parts.rbegin(); excess; ++part) {
    const uint64_t cut = std::min(*part, excess);
    *part -= cut;
    excess -= cut;
  }
}

/// A time that the process could not hold counts as not measured.
DeviceWork withPossibleTimes(const Process &process, DeviceWork work) {
  const auto check = [&](Occurrences &all, uint64_t longest = 0) {
    const bool fits =
        couldHold(process, all) && double(longest) <= longestIn(double(process.nanoseconds));
    if (!fits)
      all = {.count = all.count, .untimed = all.count};
    return fits;
  };
  for (KernelFigures &kernel : work.kernels)
    if (!check(kernel.launches, kernel.duration.max))
      kernel.duration = {};
  for (TransferFigures &transfer : work.transfers)
    check(transfer.copies);
  for (Occurrences &calls : work.calls)
    check(calls);
  return work;
}

bool concernsDevices(const RegionDevice &device) {
  const auto isOnlyHostWork = [](const TimeAccount &account) {
    return account.total() == account.parts[TimePart::Host] + account.parts[TimePart::Profiler];
  };
  return device.unwatched || !device.all.empty() ||
         (device.account && !isOnlyHostWork(*device.account));
}

} // namespace

void DeviceMerger::add(const Profile &profile, std::span<const uint32_t> regionOfPath,
                       Report &report) {
  if (std::ranges::any_of(profile.sites, [](const Site &site) { return apiOf(site).has_value(); }))
    for (size_t path = 0; path < profile.paths.size(); ++path)
      if (const auto api = apiOf(profile.sites[profile.paths[path].site]))
        deviceOf(report.regions[regionOfPath[path]]).unwatched |=
            !profile.device || !profile.device->watched[*api];
  if (!profile.device)
    return;

  const DeviceProfile &figures = *profile.device;
  DeviceReport &totals = report.device;
  totals.watched = true;
  totals.records += figures.records;
  totals.droppedRecords += figures.droppedRecords;
  totals.countsFaults &= figures.countsFaults;
  Sum conditionalGraphs = 0;
  for (const DeviceRow &row : figures.rows)
    conditionalGraphs += row.work.conditionalGraphs;
  totals.conditionalGraphs += conditionalGraphs;
  totals.metricPasses = std::max(totals.metricPasses, figures.metricPasses);
  mapDevices(profile, report);
  for (const uint32_t device : deviceIndices)
    totals.devices[device].mayHaveDoneMore |= conditionalGraphs != 0;
  metricIndices.clear();
  for (const std::string &name : figures.metrics)
    metricIndices.push_back(intern(metricByName, name, totals.metrics, name));

  for (const DeviceRow &row : figures.rows) {
    if (row.path == noParent) {
      addWork(figures, withPossibleTimes(profile.process, row.work), nullptr, totals,
              totals.outside);
      continue;
    }
    RegionDevice &region = deviceOf(report.regions[regionOfPath[row.path]]);
    addWork(figures, withPossibleTimes(profile.process, row.work),
            &profile.sites[profile.paths[row.path].site], totals, region.own);
    // A device looks idle during untraced work, whichever region is open then.
    if (row.account && !conditionalGraphs &&
        (!region.account || row.account->total() > region.account->total()))
      region.account = row.account;
  }
}

void DeviceMerger::mapDevices(const Profile &profile, Report &report) {
  std::vector<DeviceTotals> &devices = report.device.devices;
  const bool apart = report.breakdown == Breakdown::Device;
  if (apart)
    deviceByIdentity.clear();
  deviceIndices.clear();
  for (const Device &device : profile.device->devices) {
    const auto [entry, isNew] =
        deviceByIdentity.try_emplace({device.api, device.number, device.name}, devices.size());
    if (isNew)
      devices.push_back({{device.api, device.number, device.name, {}}, {}});
    DeviceTotals &totals = devices[entry->second];
    if (apart)
      totals.owner = Member{profile.process.rank, profile.process.pid};
    totals.device.busy.add(device.busy);
    if (double(device.busy.total()) > longestIn(double(profile.process.nanoseconds)))
      totals.device.busy.uncertain += device.busy.total();
    totals.processes += 1;
    totals.processNanoseconds += profile.process.nanoseconds;
    deviceIndices.push_back(entry->second);
  }
}

void DeviceMerger::addWork(const DeviceProfile &profile, const DeviceWork &work, const Site *site,
                           DeviceReport &report, DeviceWork &sum) {
  const auto markGaps = [&](Occurrences &occurrences) {
    occurrences.estimateMissingTime();
    occurrences.isLowerBound = work.conditionalGraphs != 0;
  };
  for (const KernelFigures &kernel : work.kernels) {
    KernelFigures renumbered = kernel;
    markGaps(renumbered.launches);
    renumbered.metrics.assign(kernel.metrics.empty() ? 0 : report.metrics.size(), {});
    for (size_t metric = 0; metric < kernel.metrics.size(); ++metric)
      renumbered.metrics[metricIndices[metric]] = kernel.metrics[metric];
    const std::string &given = profile.kernels[kernel.name];
    const std::string name = given.empty() ? nameAfter(site) : given;
    sum.kernel(deviceIndices[kernel.device], intern(kernelByName, name, report.kernels, name))
        .add(renumbered, report.metrics);
  }
  for (TransferFigures transfer : work.transfers) {
    markGaps(transfer.copies);
    sum.transfer(deviceIndices[transfer.device], transfer.kind).add(transfer);
  }
  sum.addHostSide(work);
}

void finishDeviceFigures(Report &report) {
  for (auto region = report.regions.rbegin(); region != report.regions.rend(); ++region) {
    if (!region->device)
      continue;
    RegionDevice &device = *region->device;
    device.all.add(device.own, report.device.metrics);
    if (!concernsDevices(device) && !apiOf(report.sites[region->site])) {
      region->device.reset();
      continue;
    }
    if (region->totals.lostItsTime())
      device.account.reset();
    if (device.account)
      fitAccount(*device.account, region->totals.longestNanoseconds);
    if (region->parent != noParent) {
      RegionDevice &parent = deviceOf(report.regions[region->parent]);
      parent.all.add(device.all, report.device.metrics);
      parent.unwatched |= device.unwatched;
    }
  }
}

} // namespace pragmeter
