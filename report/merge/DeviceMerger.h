// The Merger's work on device figures.
#pragma once

#include "report/figures/Report.h"

#include <map>
#include <span>
#include <tuple>

namespace pragmeter {

class DeviceMerger {
public:
  /// The report must already have the profile's regions.
  void add(const Profile &profile, std::span<const uint32_t> regionOfPath, Report &report);

private:
  using Names = std::map<std::string, uint32_t>;

  void mapDevices(const Profile &profile, Report &report);
  void addWork(const DeviceProfile &profile, const DeviceWork &work, const Site *site,
               DeviceReport &report, DeviceWork &sum);

  std::map<std::tuple<DeviceApi, uint32_t, std::string>, uint32_t> deviceByIdentity;
  Names kernelByName;
  Names metricByName;

  // From the latest profile's indices to the report's.
  std::vector<uint32_t> deviceIndices;
  std::vector<uint32_t> metricIndices;
};

/// Includes nested regions, and fits each account to its region's time. Parents must come first.
void finishDeviceFigures(Report &report);

} // namespace pragmeter
