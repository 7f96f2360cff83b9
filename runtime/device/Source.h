// How a source of device measurements, CUPTI or OpenMP's tools interface, meets the runtime.
// Records may come late, in any order, from any thread, or never.
#pragma once

#include "runtime/core/ThreadState.h"
#include "runtime/device/Records.h"

#include <string_view>
#include <vector>

namespace pragmeter {

enum class DeviceApi : uint8_t { Cuda, OpenMp };

enum class Flush {
  Finished, ///< Hand over what has finished, without waiting for the device.
  Final     ///< The last report follows. CUDA may already have shut down.
};

/// Any hook may be null. They run inside the runtime and with no lock that a Delivery takes.
struct DeviceSource {
  DeviceApi api = DeviceApi::Cuda;
  /// The calling thread's innermost region changes. Calls nest and balance on each thread: one that
  /// has regions open when it is first seen enters them all, outermost first. Warm-up entries are
  /// left out. These two are hot, and so must keep errno and the floating-point state themselves.
  void (*enter)(Charge region, bool isLaunchSite) = nullptr;
  void (*leave)(Charge enclosing, bool wasLaunchSite) = nullptr;
  /// Before a snapshot, and before old time is settled. From any thread, or several at once.
  void (*flush)(Flush) = nullptr;
  /// In a forked child, which starts with no devices, names or figures. Returns whether the source
  /// goes on there; if this is null, it does not.
  bool (*continuesAfterFork)() = nullptr;
};

/// Call once the source works; until then the figures of its sites are absent. `source` must live
/// for ever. Calls `enter` for the regions open on this thread.
void addDeviceSource(const DeviceSource &source);

/// The calling thread's innermost measured region.
Charge currentCharge();

/// Adds a note to the report, once however often it is given. Not inside a Delivery.
void noteDevices(std::string_view text);

/// Defined in runtime/cupti. Called once, inside a Housekeeping scope, when a measured program
/// turns out to use CUDA: often from a static constructor, before CUDA itself has started.
void startCuda();
/// Calls startCuda() unless that has been done.
void noticeCuda();

struct Ledger;

/// Holds the lock on the device figures, so open one for a whole buffer of records. Its functions
/// never throw: what there is no memory for counts as dropped.
class Delivery {
public:
  Delivery();
  ~Delivery();
  Delivery(const Delivery &) = delete;
  Delivery &operator=(const Delivery &) = delete;

  /// `number` is the API's own. A `name` that is not empty replaces the device's.
  DeviceIndex device(DeviceApi api, uint32_t number, std::string_view name = {});
  /// Mangled or not; empty names the kernel after its site. Hashes the text, so keep the result.
  KernelName kernelName(std::string_view name);

  void add(const KernelRecord &record);
  void add(const TransferRecord &record);
  void add(const FaultRecord &record);
  void add(const HostRecord &record);
  void addDropped(uint64_t records);
  void note(std::string_view text);

  /// Once, before any MetricRecord. With more than one pass, the report warns of replay.
  void nameMetrics(const std::vector<std::string> &names, uint32_t passes);
  void add(const MetricRecord &record);

private:
  Housekeeping housekeeping;
  Ledger *ledger;
};

} // namespace pragmeter
