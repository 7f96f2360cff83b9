// From the ledger's ticks and charges to what is posted for a profile.
#include "runtime/device/Devices.h"
#include "runtime/device/Source.h"
#include "runtime/process/Family.h"
#include "runtime/process/Postings.h"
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

/// Charge 0 stands for what no region enclosed.
int32_t indexOfRegion(Charge region) { return int32_t(region) - 1; }

DeviceProfile figuresOf(Ledger &ledger, const Accounts &accounts) {
  const TickConverter converter;
  DeviceProfile figures = std::move(ledger.figures);
  std::vector<DeviceRow> rows = std::exchange(figures.rows, {});
  for (Charge region = 0; region < ledger.siteOfRegion.size(); ++region) {
    DeviceRow &row = rows[region];
    if (const auto account = accounts.find(region); account != accounts.end())
      converter.convert(row.account.emplace(account->second));
    if (row.work.empty() && !row.account)
      continue;
    row.path = indexOfRegion(region);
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

DeviceFigures takeFigures() {
  DeviceFigures taken;
  taken.until = readClock();
  std::unique_lock lock(devicesMutex);
  Devices *all = devicesIfAny();
  all->collectSteps();
  // Records of the latest moments are still to come, so the original stays unsettled.
  Ledger ledger = all->ledger;
  const bool stepsLost = all->stepsLost;
  taken.events = all->traced;
  taken.untraced = all->untraced;
  lock.unlock();

  taken.notes.assign(ledger.notes.begin(), ledger.notes.end());
  if (std::ranges::none_of(valuesOf<DeviceApi>(), isWatched))
    return taken;
  ledger.settle(taken.until);
  const uint64_t due = recordsStillDue();
  if (due)
    taken.notes.push_back(
        "at this save the records of " + std::to_string(due) +
        " CUDA call(s) had not come, so the latest launches and copies are missing");
  const bool accountable = !stepsLost && due * deviceTolerance <= ledger.figures.records;
  const Accounts accounts = accountable ? ledger.timelines.regionAccounts() : Accounts();
  if (stepsLost)
    taken.notes.emplace_back("there is no time account, because memory ran out");
  // A device's clock may run ahead of ours.
  ledger.settle(UINT64_MAX);
  for (Charge region = 1; region < ledger.siteOfRegion.size(); ++region)
    taken.regions.push_back(
        {indexOfRegion(ledger.timelines.parentOf(region)), ledger.siteOfRegion[region]});
  taken.figures = figuresOf(ledger, accounts);
  return taken;
}

bool hasLedger() {
  const std::scoped_lock lock(devicesMutex);
  return devicesIfAny();
}

} // namespace

constinit Mutex postingMutex;

void postDevices() {
  currentCharge(); // Notices stops that took the fast path.
  const std::scoped_lock lock(postingMutex);
  if (!board().hasExited && hasLedger() && openBoard())
    board().deviceFigures.post(pack(takeFigures()));
}

} // namespace pragmeter
