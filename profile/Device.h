// What GPUs and other devices did for one process. The runtime keeps these figures in ticks, and
// profiles and reports keep them in nanoseconds.
#pragma once

#include "support/PerValue.h"
#include <algorithm>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pragmeter {

enum class DeviceApi : uint8_t { Cuda, OpenMp, Count };
constexpr PerValue<DeviceApi, std::string_view> deviceApiNames{{"cuda", "openmp"}};

enum class CachePreference : uint8_t { None, Shared, L1, Equal, Count };
constexpr PerValue<CachePreference, std::string_view> cachePreferenceNames{
    {"none", "shared", "l1", "equal"}};

enum class TransferKind : uint8_t {
  ToDevice,
  FromDevice,
  OnDevice,
  Peer,
  Memset,
  UnifiedToDevice,
  UnifiedFromDevice,
  Count
};
constexpr PerValue<TransferKind, std::string_view> transferKindNames{
    {"to_device", "from_device", "on_device", "peer", "memset", "unified_to_device",
     "unified_from_device"}};

constexpr bool goesToDevice(TransferKind kind) {
  return kind == TransferKind::ToDevice || kind == TransferKind::UnifiedToDevice;
}
constexpr bool comesFromDevice(TransferKind kind) {
  return kind == TransferKind::FromDevice || kind == TransferKind::UnifiedFromDevice;
}

enum class HostActivity : uint8_t {
  Profiler,       ///< The cost of measuring, the source's own included.
  Initialisation, ///< Creating contexts, loading modules, compiling.
  Allocation,     ///< Allocating, freeing and pinning.
  Copy,           ///< A call that copies between host and device.
  Synchronisation,
  Api, ///< A launch, or any other call.
  Count
};
constexpr PerValue<HostActivity, std::string_view> hostActivityNames{
    {"profiler", "initialisation", "allocation", "copy", "synchronisation", "api"}};

/// An instant belongs to the first of these that applies. The first three are what any device was
/// doing, and the rest what the region's own thread was doing.
enum class TimePart : uint8_t {
  Kernel,
  LocalTransfer, ///< Memsets and copies among devices, which resident data needs too.
  HostTransfer,
  Profiler,
  Initialisation,
  Allocation,
  CopyCall,
  Api,
  Host,
  Count
};

struct TimeAccount {
  PerValue<TimePart, uint64_t> parts{};
  uint64_t uncertain = 0; ///< At most this much of it lies in the wrong part.
  uint64_t unawaited = 0; ///< Of HostTransfer, while the thread went on with its own work.

  uint64_t total() const;
  void add(const TimeAccount &other);
};

/// Empty until it includes a value.
struct Range {
  uint64_t min = UINT64_MAX;
  uint64_t max = 0;

  bool empty() const { return min > max; }
  void include(uint64_t value) { include({value, value}); }
  void include(Range other) { *this = {std::min(min, other.min), std::max(max, other.max)}; }
};

/// Device figures are withheld if more than one part in so many may be wrong.
constexpr uint64_t deviceTolerance = 100;

/// Launches, copies or calls.
struct Occurrences {
  uint64_t count = 0;
  uint64_t untimed = 0; ///< How many of them have no duration.
  uint64_t time = 0;    ///< Of the rest.

  // Only reports have these two.
  double missingTime = 0;    ///< Of the untimed ones, if they were like others of their kind.
  bool isLowerBound = false; ///< There may have been more, of which no record tells.

  void add(const Occurrences &other);
  /// Call while these are all of one kind, such as one site's launches of one kernel.
  void estimateMissingTime();
  /// Empty if the untimed ones are beyond the tolerance, in number or in time.
  std::optional<double> knownTime() const;
};

struct ShapeRanges {
  static constexpr uint64_t fullOccupancy = 1'000'000;

  std::array<Range, 3> grid, block;
  Range registers, sharedBytes, occupancy;
  uint8_t cachePreferences = 0; ///< A bit for each CachePreference.

  void include(const ShapeRanges &other);
};

/// A hardware metric over some launches.
struct MetricValue {
  double value = 0;
  double weight = 0; ///< 0 if it was never measured.

  /// The suffix of the metric's name tells a sum from an extreme or a mean.
  void add(MetricValue other, std::string_view name);
};

struct KernelFigures {
  uint32_t device = 0; ///< Index into `devices`.
  uint32_t name = 0;   ///< Index into `kernels`.
  Occurrences launches;
  Range duration;
  ShapeRanges shape;
  std::vector<MetricValue> metrics; ///< By `metrics`, which may be longer.

  void add(const KernelFigures &other, const std::vector<std::string> &metricNames);
};

struct TransferFigures {
  uint32_t device = 0;
  TransferKind kind = TransferKind::ToDevice;
  Occurrences copies;
  uint64_t bytes = 0;

  void add(const TransferFigures &other);
};

/// What was charged to a call path, whenever it ran.
struct DeviceWork {
  std::vector<KernelFigures> kernels;     ///< Sorted by device and name.
  std::vector<TransferFigures> transfers; ///< Sorted by device and kind.
  PerValue<HostActivity, Occurrences> calls{};
  uint64_t hostFaults = 0;
  uint64_t deviceFaults = 0;
  uint64_t conditionalGraphs = 0; ///< Launches of graphs whose work may be traced only in part.

  /// These two add an entry if need be.
  KernelFigures &kernel(uint32_t device, uint32_t name);
  TransferFigures &transfer(uint32_t device, TransferKind kind);

  bool empty() const;
  void add(const DeviceWork &other, const std::vector<std::string> &metricNames);
  /// Adds all but the kernels and transfers.
  void addHostSide(const DeviceWork &other);
};

struct Device {
  DeviceApi api = DeviceApi::Cuda;
  uint32_t number = 0;
  std::string name;
  TimeAccount busy; ///< Has only the parts that are a device's own.
};

struct DeviceRow {
  int32_t path = -1; ///< Index into Profile::paths, or -1 for what no region enclosed.
  DeviceWork work;   ///< Without nested regions.
  /// With nested regions, on the thread that was there longest.
  std::optional<TimeAccount> account;
};

struct DeviceProfile {
  PerValue<DeviceApi, bool> watched{};
  std::vector<Device> devices;
  std::vector<std::string> kernels;
  std::vector<std::string> metrics;
  uint32_t metricPasses = 0;
  bool countsFaults = false;
  uint64_t records = 0;
  uint64_t droppedRecords = 0;
  std::vector<DeviceRow> rows;
};

} // namespace pragmeter
