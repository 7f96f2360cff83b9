// From the ledger's ticks and charges to the device part of a profile.
#include "profile/Profile.h"
#include "runtime/device/Devices.h"
#include "runtime/device/Source.h"
#include "runtime/system/Clock.h"
#include "support/Demangle.h"
#include "support/Rounding.h"

#include <memory>
#include <utility>

namespace pragmeter {
namespace {

struct TickConverter {
  double tickLength = nanosecondsPerTick();

  void convert(uint64_t &time) const { time = rounded(double(time) * tickLength); }

  /// Rounds the running total, so that the parts still add up.
  void convert(TimeAccount &account) const {
    uint64_t ticks = 0, before = 0;
    for (uint64_t &part : account.parts) {
      uint64_t after = ticks += part;
      convert(after);
      part = after - std::exchange(before, after);
    }
    convert(account.uncertain);
    convert(account.unawaited);
  }

  void convert(DeviceWork &work) const {
    for (KernelFigures &kernel : work.kernels) {
      convert(kernel.launches.time);
      if (!kernel.duration.empty()) {
        convert(kernel.duration.min);
        convert(kernel.duration.max);
      }
    }
    for (TransferFigures &transfer : work.transfers)
      convert(transfer.copies.time);
    for (Occurrences &calls : work.calls)
      convert(calls.time);
  }
};

/// A region first entered since the profile's rows were taken has no path yet.
std::vector<std::optional<int32_t>> pathsOfRegions(const Ledger &ledger, const Profile &profile) {
  std::map<std::pair<int32_t, uint32_t>, int32_t> indices;
  for (size_t path = 0; path < profile.paths.size(); ++path)
    indices[{profile.paths[path].parent, profile.paths[path].site}] = path;
  std::vector<std::optional<int32_t>> paths = {noParent};
  for (Charge region = 1; region < ledger.siteOfRegion.size(); ++region) {
    const std::optional<int32_t> parent = paths[ledger.timelines.parentOf(region)];
    const auto found =
        parent ? indices.find({*parent, ledger.siteOfRegion[region] - 1}) : indices.end();
    paths.push_back(found == indices.end() ? std::nullopt : std::optional(found->second));
  }
  return paths;
}

DeviceProfile figuresOf(Ledger &ledger, const Profile &profile, const Accounts &accounts) {
  const TickConverter converter;
  const std::vector<std::optional<int32_t>> paths = pathsOfRegions(ledger, profile);
  DeviceProfile figures = std::move(ledger.figures);
  std::vector<DeviceRow> rows = std::exchange(figures.rows, {});
  for (Charge region = 0; region < paths.size(); ++region) {
    DeviceRow &row = rows[region];
    if (const auto account = accounts.find(region); account != accounts.end())
      converter.convert(row.account.emplace(account->second));
    if (!paths[region] || (row.work.empty() && !row.account))
      continue;
    row.path = *paths[region];
    converter.convert(row.work);
    figures.rows.push_back(std::move(row));
  }
  for (const DeviceApi api : valuesOf<DeviceApi>())
    figures.watched[api] = isWatched(api);
  for (std::string &name : figures.kernels)
    name = demangled(name);
  for (size_t device = 0; device < figures.devices.size(); ++device)
    converter.convert(figures.devices[device].busy = ledger.timelines.deviceAccount(device));
  return figures;
}

} // namespace

void collectDeviceEvents(Profile &profile) {
  const std::scoped_lock lock(devicesMutex);
  const Devices *all = devicesIfAny();
  if (!all || !profile.device || !profile.trace)
    return;
  // What is newer than the profile's lists waits for the next save.
  for (const TracedDeviceEvent &event : all->traced)
    if (event.kind == TracedKind::Call ||
        (event.device < profile.device->devices.size() &&
         (event.kind != TracedKind::Kernel || event.what < profile.device->kernels.size())))
      profile.trace->deviceEvents.push_back(event);
  profile.trace->dropped += all->untraced;
}

void collectDevices(Profile &profile, uint64_t until) {
  currentCharge(); // Notices stops that took the fast path.
  std::unique_lock lock(devicesMutex);
  Devices *all = devicesIfAny();
  if (!all)
    return;
  all->collectSteps();
  // Records of the latest moments are still to come, so the original stays unsettled.
  Ledger ledger = all->ledger;
  const bool stepsLost = all->stepsLost;
  lock.unlock();

  profile.notes.insert(profile.notes.end(), ledger.notes.begin(), ledger.notes.end());
  if (std::ranges::none_of(valuesOf<DeviceApi>(), isWatched))
    return;
  ledger.settle(until);
  const uint64_t due = recordsStillDue();
  if (due)
    profile.notes.push_back(
        "at this save the records of " + std::to_string(due) +
        " CUDA call(s) had not come, so the latest launches and copies are missing");
  const bool accountable = !stepsLost && due * deviceTolerance <= ledger.figures.records;
  const Accounts accounts = accountable ? ledger.timelines.regionAccounts() : Accounts();
  if (stepsLost)
    profile.notes.emplace_back("there is no time account, because memory ran out");
  // A device's clock may run ahead of ours.
  ledger.settle(UINT64_MAX);
  profile.device = figuresOf(ledger, profile, accounts);
}

} // namespace pragmeter
