// What follows from device figures. docs/time-account.md explains each; it is empty unless all that
// it needs was measured.
#pragma once

#include "report/figures/Report.h"

namespace pragmeter {

/// The parts that reports show, which add up to a region's time.
struct AccountLine {
  std::string_view key;
  std::string_view heading;
  TimePart first, last;

  uint64_t of(const TimeAccount &account) const;
};
constexpr AccountLine accountLines[] = {
    {"kernels", "Kernels", TimePart::Kernel, TimePart::Kernel},
    {"transfers", "Transfers", TimePart::LocalTransfer, TimePart::HostTransfer},
    {"initialisation", "Init", TimePart::Initialisation, TimePart::Initialisation},
    {"allocation", "Alloc", TimePart::Allocation, TimePart::Allocation},
    {"api", "API", TimePart::CopyCall, TimePart::Api},
    {"host", "Host", TimePart::Host, TimePart::Host},
    {"profiler", "Profiler", TimePart::Profiler, TimePart::Profiler}};

/// Null unless the region has an account that can be trusted.
const TimeAccount *accountOf(const Region &region);
std::optional<double> utilisationOf(const Region &region);
std::optional<std::string_view> verdictOf(const Report &report, const Region &region);
/// In nanoseconds.
std::optional<double> residentTimeOf(const Report &report, const Region &region);

/// When the device ran a kernel, and when it did anything, in nanoseconds.
struct DeviceLoad {
  std::optional<double> kernelTime, busyTime, utilisation;
};
DeviceLoad loadOf(const DeviceTotals &totals, const DeviceWork &work);

std::optional<double> meanTimeOf(const Occurrences &occurrences);
/// In bytes a nanosecond, which is GB/s.
std::optional<double> bandwidthOf(const TransferFigures &transfer);

std::optional<double> metricOf(const KernelFigures &kernel, size_t metric);
/// From hardware metrics: compute-, memory- or latency-bound.
std::optional<std::string_view> verdictOf(const Report &report, const KernelFigures &kernel);

/// Fills in RegionDevice::workNanoseconds.
void chooseTimesForRates(Report &report);
/// Says what is assumed, distorted or absent.
void noteDeviceFigures(Report &report);

} // namespace pragmeter
