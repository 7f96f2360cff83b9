// Turns CUPTI's records into those of runtime/device.
#pragma once

#include "runtime/device/Source.h"
#include "runtime/device/cuda/Origins.h"
#include "runtime/device/cuda/library/Library.h"
#include "runtime/device/cuda/library/Occupancy.h"
#include "runtime/device/cuda/library/Timestamps.h"
#include "runtime/system/Mutex.h"

#include <array>

namespace pragmeter::cupti {

class Decoder {
public:
  void decode(uint8_t *buffer, size_t bytes) noexcept;

private:
  // Each release extends a record at its end, so the layouts of CUDA 12.6 read them all.
  using Kernel = CUpti_ActivityKernel9;
  using Copy = CUpti_ActivityMemcpy5;
  using PeerCopy = CUpti_ActivityMemcpyPtoP4;
  using Memset = CUpti_ActivityMemset4;
  using UnifiedMemory = CUpti_ActivityUnifiedMemoryCounter2;

  /// Saves hashing a name, and working out the occupancy, for each launch.
  struct KnownKernel {
    std::string text;
    std::optional<KernelName> name;
    Demand demand;
    float occupancy = -1;
  };

  void add(const CUpti_Activity &record);
  void add(const Kernel &kernel);
  void add(const Copy &copy);
  void add(const UnifiedMemory &counter);
  void add(const CUpti_ActivityAPI &call);
  void add(const CUpti_ActivityOverhead3 &overhead);
  void addHost(HostRecord record);
  void addInitialisation(HostRecord record, size_t firstToCompare);
  template <typename Record>
  void addTransfer(const Record &record, TransferKind kind, Charge charge);

  template <typename Record>
  std::pair<uint64_t, uint64_t> timesOf(const Record &record, uint32_t call) const;
  Origin originOfWork(uint32_t id);
  DeviceIndex device(uint32_t number);
  KnownKernel &recognise(const char *name);

  Mutex mutex;
  TimestampConverter timestamps;
  std::vector<const CUpti_Activity *> records;
  Delivery *delivery = nullptr;
  std::array<std::optional<DeviceIndex>, 64> devices;
  std::array<KnownKernel, 509> kernels; ///< By the address of the name.
  /// Within one buffer, an address stands for one name.
  const char *latestName = nullptr;
  /// The latest spans of initialisation. Several records tell of the same time, a launch's loading
  /// of its module and the compiling within that for example, and a site must count it once.
  std::array<HostRecord, 64> initialisations{};
  size_t initialisationCount = 0;
};

} // namespace pragmeter::cupti
