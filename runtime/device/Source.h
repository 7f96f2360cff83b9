// How a source of device measurements, CUPTI or OpenMP's tools interface, meets the runtime.
// Records may come late, in any order, from any thread, or never.
#pragma once

#include "runtime/device/Records.h"
#include "runtime/system/ForModules.h"
#include "runtime/threads/ThreadState.h"

#include <string_view>
#include <vector>

namespace pragmeter {

/// Any hook may be null. They run inside the runtime and with no lock that a Delivery takes.
struct DeviceSource {
  DeviceApi api = DeviceApi::Cuda;
  /// Before a snapshot, and before old time is settled. From any thread, or several at once.
  void (*flush)(Flush) = nullptr;
  /// In a forked child, which starts with no devices, names or figures. Returns whether the source
  /// goes on there; if this is null, it does not.
  bool (*continuesAfterFork)() = nullptr;
  /// How many calls have been made whose records are yet to be delivered.
  uint64_t (*stillDue)() = nullptr;
};

/// Call once the source works; until then the figures of its sites are absent.
PRAGMETER_FOR_MODULES void addDeviceSource(const DeviceSource &source);
/// Call if it is likely to be added later. Threads are followed from now on, so that those which
/// are busy when another one adds it still get an account.
PRAGMETER_FOR_MODULES void expectDeviceSource(const DeviceSource &source);

/// Its figures have proved wrong, and are absent again.
PRAGMETER_FOR_MODULES void withdrawDeviceSource(DeviceApi api);

bool isWatched(DeviceApi api);
uint64_t recordsStillDue();

/// The calling thread's innermost measured region. It takes a few nanoseconds, and leaves errno and
/// the floating-point state alone. Not inside a Delivery.
PRAGMETER_FOR_MODULES Charge currentCharge();
/// While set, this is the calling thread's currentCharge(): it runs a task that a region left.
void workOnBehalfOf(std::optional<Charge> region);

/// Adds a note to the report, once however often it is given. Not inside a Delivery.
PRAGMETER_FOR_MODULES void noteDevices(std::string_view text);

/// At exit: says so if CUDA ran and its source was never started.
void noticeMissedCuda();

struct Devices;

/// Holds the lock on the device figures, so open one for a whole buffer of records. Its functions
/// never throw: what there is no memory for counts as dropped.
class PRAGMETER_FOR_MODULES Delivery {
public:
  Delivery();
  ~Delivery();
  Delivery(const Delivery &) = delete;
  Delivery &operator=(const Delivery &) = delete;

  /// `number` is the API's own. A `name` that is not empty replaces the device's.
  DeviceIndex device(DeviceApi api, uint32_t number, std::string_view name = {});
  /// Mangled or not; empty names the kernel after its site. Looks the text up, so keep the result.
  KernelName kernelName(std::string_view name);

  void add(const KernelRecord &record);
  void add(const TransferRecord &record);
  void add(const FaultRecord &record);
  void add(const HostRecord &record);
  /// A graph was launched whose records may show only a part of its work.
  void addConditionalGraph(Charge charge);
  /// Until this is called, page faults are unknown.
  void beginCountingFaults();
  void addDropped(uint64_t records);
  void note(std::string_view text);

  /// Once, before any MetricRecord. With more than one pass, the report warns of replay.
  void nameMetrics(const std::vector<std::string> &names, uint32_t passes);
  void add(const MetricRecord &record);

private:
  OverheadGuard guard;
  Devices *all;
};

} // namespace pragmeter
