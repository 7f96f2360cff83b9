#include "report/figures/DeviceMetrics.h"

#include "report/figures/DeviceViews.h"
#include "report/figures/Metrics.h"
#include "report/figures/Notes.h"
#include "support/Units.h"

namespace pragmeter {
namespace {

bool isCertain(const TimeAccount &account) {
  return account.uncertain <= account.total() / deviceTolerance;
}

/// Kernels, and transfers.
std::pair<Occurrences, Occurrences> totalsOf(const DeviceWork &work) {
  Occurrences launches, copies;
  for (const KernelFigures &kernel : work.kernels)
    launches.add(kernel.launches);
  for (const TransferFigures &transfer : work.transfers)
    copies.add(transfer.copies);
  return {launches, copies};
}

/// More than can be tolerated.
bool hasUntimedWork(const DeviceWork &work) {
  const auto [launches, copies] = totalsOf(work);
  return !launches.knownTime() || !copies.knownTime();
}

bool toleratesUntimedWork(const DeviceWork &work) {
  const auto [launches, copies] = totalsOf(work);
  return (launches.untimed && launches.knownTime()) || (copies.untimed && copies.knownTime());
}

bool waitsForDevice(const DeviceWork &work) {
  return work.calls[HostActivity::Synchronisation].count || work.calls[HostActivity::Copy].count;
}

bool lostTooMuch(const Report &report) {
  return report.device.droppedRecords * deviceTolerance > report.device.records;
}

/// Whether the account missed the region's kernels, because it did not wait for them. Kernels on
/// several streams may add up to more than a region that does wait.
bool missedItsKernels(const Report &report, const Region &region) {
  const TimeAccount *account = accountOf(region);
  if (!account)
    return false;
  const DeviceWork &work = region.device->all;
  const KernelFigures kernels = WorkSummary(report, work).kernels;
  return (!waitsForDevice(work) && kernels.launches.time > region.totals.nanoseconds) ||
         (2 * account->parts[TimePart::Kernel] < account->total() &&
          kernels.duration.max > region.totals.maxNanoseconds.value_or(UINT64_MAX));
}

/// The time that a region loses to copies between host and device, in them and in their calls.
struct CopyTime {
  CopyTime(const Report &report, const Region &region, const TimeAccount &account) {
    const WorkSummary work(report, region.device->all);
    // A page fault waits for its migration with no call to show for it.
    if (!work.byKind[TransferKind::UnifiedToDevice].copies.count &&
        !work.byKind[TransferKind::UnifiedFromDevice].copies.count)
      unawaited = std::min(account.unawaited, account.parts[TimePart::HostTransfer]);
    const std::optional<double> withHost =
        ratio(work.toDevice.copies.count + work.fromDevice.copies.count,
              region.device->all.calls[HostActivity::Copy].count);
    lost = double(account.parts[TimePart::HostTransfer] - unawaited) +
           double(account.parts[TimePart::CopyCall]) * std::min(1.0, withHost.value_or(1));
  }

  uint64_t unawaited = 0;
  double lost = 0;
};

/// A region that only ran beside a device's work has an account, but nothing to conclude from it.
const TimeAccount *conclusiveAccountOf(const Report &report, const Region &region) {
  const TimeAccount *account = accountOf(region);
  return account && account->total() && !region.device->all.empty() && !lostTooMuch(report) &&
                 !missedItsKernels(report, region)
             ? account
             : nullptr;
}

std::optional<double> percentOfPeak(const Report &report, const KernelFigures &kernel,
                                    std::string_view unit) {
  const std::vector<std::string> &names = report.device.metrics;
  const std::string name = std::string(unit) + "throughput.avg.pct_of_peak_sustained_elapsed";
  return metricOf(kernel, std::ranges::find(names, name) - names.begin());
}

void noteAbsentFigures(Report &report) {
  noteRegions(report, "there are no device figures for",
              ": OpenMP reported no device. The construct ran on the host, or the runtime is not "
              "LLVM's, or another tool holds its tools interface",
              [&](const Region &r) {
                return report.sites[r.site].kind == SiteKind::Offload && r.device->unwatched;
              });
  noteRegions(report, "device times and the time account are unknown in",
              ": some kernels or copies came without times, or with times longer than the run",
              [](const Region &r) { return r.device && hasUntimedWork(r.device->all); });
  noteRegions(report, "device times are up to 1% too low in",
              ": a few kernels or copies came without times",
              [](const Region &r) { return r.device && toleratesUntimedWork(r.device->all); });
  if (const Sum graphs = report.device.conditionalGraphs)
    report.notes.push_back(
        "GPU figures marked > are lower bounds, and there is no time account: " +
        showCountOf(graphs, "launch was", "launches were") +
        " of a graph with a conditional node, of whose body CUPTI may trace only one pass, or of a "
        "graph made before measuring began. Time such a graph in a region that waits for it");
  noteRegions(report, "there is no time account for",
              ": over 1% of it could not be placed, because records came too late, or a thread "
              "was not followed all the time",
              [&](const Region &r) {
                return !report.device.conditionalGraphs && r.device && !r.device->unwatched &&
                       r.totals.time() && !hasUntimedWork(r.device->all) && !accountOf(r);
              });
  noteRegions(report, "there is no verdict or estimate for",
              ": its kernels ran on after it. Read them in a region that waits for the GPU",
              [&](const Region &r) { return missedItsKernels(report, r); });
  if (const Sum dropped = report.device.droppedRecords)
    report.notes.push_back(showCountOf(dropped, "device record was", "device records were") +
                           " dropped, beside " + showCount(report.device.records) +
                           " kept, so device figures are too low and host work too high" +
                           (lostTooMuch(report) ? "; no verdict or estimate is given" : ""));
}

} // namespace

uint64_t AccountLine::of(const TimeAccount &account) const {
  return account.parts[first] + (last == first ? 0 : account.parts[last]);
}

const TimeAccount *accountOf(const Region &region) {
  const RegionDevice *device = region.device.get();
  return device && device->account && !device->unwatched && isCertain(*device->account) &&
                 !hasUntimedWork(device->all)
             ? &*device->account
             : nullptr;
}

std::optional<double> utilisationOf(const Region &region) {
  const TimeAccount *account = accountOf(region);
  return account ? ratio(account->parts[TimePart::Kernel], account->total()) : std::nullopt;
}

std::optional<std::string_view> verdictOf(const Report &report, const Region &region) {
  const TimeAccount *account = conclusiveAccountOf(report, region);
  if (!account)
    return std::nullopt;
  using enum TimePart;
  const auto &parts = account->parts;
  const uint64_t unawaited = CopyTime(report, region, *account).unawaited;
  using Cause = std::pair<uint64_t, std::string_view>;
  const Cause causes[] = {
      {parts[Kernel], "GPU-bound"},
      {parts[LocalTransfer] + parts[HostTransfer] - unawaited + parts[CopyCall], "transfer-bound"},
      {parts[Initialisation] + parts[Allocation] + parts[Api], "launch-bound"},
      {parts[Host] + unawaited, "CPU-bound"}};
  return std::ranges::max_element(causes, {}, &Cause::first)->second;
}

std::optional<double> residentTimeOf(const Report &report, const Region &region) {
  const TimeAccount *account = conclusiveAccountOf(report, region);
  if (!account)
    return std::nullopt;
  return double(account->total() - account->parts[TimePart::Allocation]) -
         CopyTime(report, region, *account).lost;
}

DeviceLoad loadOf(const DeviceTotals &totals, const DeviceWork &work) {
  const TimeAccount &busy = totals.device.busy;
  if (hasUntimedWork(work) || !isCertain(busy) || totals.mayHaveDoneMore)
    return {};
  const uint64_t kernelTime = busy.parts[TimePart::Kernel];
  return {kernelTime, busy.total(), ratio(kernelTime, totals.processNanoseconds)};
}

std::optional<double> meanTimeOf(const Occurrences &occurrences) {
  return ratio(occurrences.knownTime(), occurrences.count - occurrences.untimed);
}

std::optional<double> bandwidthOf(const TransferFigures &transfer) {
  return ratio(transfer.bytes, transfer.copies.knownTime());
}

std::optional<double> metricOf(const KernelFigures &kernel, size_t metric) {
  if (metric >= kernel.metrics.size() || kernel.metrics[metric].weight == 0)
    return std::nullopt;
  return kernel.metrics[metric].value;
}

std::optional<std::string_view> verdictOf(const Report &report, const KernelFigures &kernel) {
  const std::optional<double> compute = percentOfPeak(report, kernel, "sm__");
  std::optional<double> memory = percentOfPeak(report, kernel, "gpu__compute_memory_");
  if (!memory)
    memory = percentOfPeak(report, kernel, "gpu__dram_");
  if (!compute || !memory)
    return std::nullopt;
  // Nsight Compute's rule: a kernel that keeps neither this busy is waiting for something.
  constexpr double busyPercent = 60;
  if (std::max(*compute, *memory) < busyPercent)
    return "latency-bound";
  return *compute > *memory ? "compute-bound" : "memory-bound";
}

void chooseTimesForRates(Report &report) {
  for (Region &region : report.regions) {
    if (!region.device)
      continue;
    const bool isLaunch = report.sites[region.site].kind == SiteKind::Launch;
    // A rate over too short a time would be too high.
    if (const DeviceWork &work = region.device->all;
        work.conditionalGraphs && (isLaunch || !waitsForDevice(work)))
      continue;
    if (isLaunch && !region.device->unwatched)
      region.device->workNanoseconds =
          ratio(WorkSummary(report, region.device->all).kernels.launches.knownTime(),
                std::max<uint64_t>(region.spread.ranks, 1));
    else if (!isLaunch && !missedItsKernels(report, region))
      region.device->workNanoseconds = elapsedTimeOf(region);
  }
}

void noteDeviceFigures(Report &report) {
  noteAbsentFigures(report);
  const DeviceReport &device = report.device;
  if (device.metricPasses > 1)
    report.notes.push_back("GPU metrics took " + showCount(device.metricPasses) +
                           " passes, so each kernel was replayed, which distorts every time here; "
                           "take times from a run without PRAGMETER_GPU_METRICS");
  else if (device.metricPasses)
    report.notes.emplace_back("GPU metrics took one pass, but make kernels run one at a time and "
                              "slow each launch; take times from a run without "
                              "PRAGMETER_GPU_METRICS");

  if (const WorkSummary outside(report, device.outside);
      outside.kernels.launches.count || outside.transfers.copies.count)
    report.notes.push_back(showCountOf(outside.kernels.launches.count, "launch", "launches") +
                           " and " +
                           showCountOf(outside.transfers.copies.count, "transfer", "transfers") +
                           " belong to no region; pragmeter report --by=site shows them");
  if (anyRegion(report, [&](const Region &r) { return residentTimeOf(report, r).has_value(); }))
    report.notes.emplace_back(
        "Resident is an estimate: the time without copies between host and device and without "
        "allocation. It assumes that the data is on the device already and can stay there, and "
        "that all else takes as long as now");
}

} // namespace pragmeter
