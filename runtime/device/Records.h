// What a source of device measurements saw. Times are ticks of readClock(); a record whose start
// and end are both 0 was not timed, and is only counted.
#pragma once

#include "profile/Device.h"

#include <span>

namespace pragmeter {

/// Names a call path for the life of the process, whichever thread entered it.
using Charge = uint32_t;
constexpr Charge outsideRegions = 0;
/// Goes to the kernel that was running when the record began, or else to the region then open.
constexpr Charge chargeByTime = UINT32_MAX;
/// Counts in the time account only: a host record inside another of its kind, for example.
constexpr Charge uncharged = UINT32_MAX - 1;

using DeviceIndex = uint32_t; ///< From Delivery::device().
using KernelName = uint32_t;  ///< From Delivery::kernelName().

struct LaunchShape {
  std::array<uint32_t, 3> grid{}, block{};
  uint32_t registers = 0;   ///< For each thread.
  uint32_t sharedBytes = 0; ///< For each block, static and dynamic together.
  CachePreference cache = CachePreference::None;
  float occupancy = -1; ///< Theoretical, from 0 to 1; negative if unknown.
};

/// What only a timeline needs.
struct Lineage {
  uint32_t stream = 0;
  uint32_t correlation = 0; ///< Shared by a call and the work that it started.
  uint32_t thread = 0;      ///< If that thread waited for the work in the call that started it.
};

struct KernelRecord {
  Charge charge = outsideRegions;
  DeviceIndex device = 0;
  KernelName name = 0;
  uint64_t start = 0, end = 0;
  std::optional<LaunchShape> shape;
  Lineage lineage{};
};

struct TransferRecord {
  Charge charge = outsideRegions;
  DeviceIndex device = 0;
  TransferKind kind = TransferKind::ToDevice;
  uint64_t start = 0, end = 0;
  uint64_t bytes = 0;
  Lineage lineage{};
};

/// Page faults in unified memory, which are charged by time.
struct FaultRecord {
  uint64_t time = 0;
  uint64_t count = 1;
  bool onDevice = false;
};

/// Time that a host thread spent. These may nest and overlap; the account counts an instant once.
struct HostRecord {
  Charge charge = outsideRegions;
  uint32_t thread = 0; ///< As gettid() gives it.
  HostActivity activity = HostActivity::Api;
  uint64_t start = 0, end = 0;
  uint32_t correlation = 0;
};

/// Hardware metrics of one launch.
struct MetricRecord {
  Charge charge = outsideRegions;
  DeviceIndex device = 0;
  KernelName name = 0;
  std::span<const double> values; ///< As named to Delivery::nameMetrics(); NaN if not measured.
  double weight = 1;              ///< In means over launches: best, the launch's nanoseconds.
};

} // namespace pragmeter
