// Joins a correlation id to the region that made the call. A call is entered here as it begins,
// before any record of it exists, so records may come in any order.
#pragma once

#include "runtime/device/Records.h"
#include "runtime/system/Mutex.h"

#include <atomic>
#include <optional>

namespace pragmeter::cupti {

/// Plain numbers, because gcc 12 cannot initialise a bit-field of a scoped enumeration.
struct Layer {
  enum : uint8_t {
    None,
    Runtime, ///< The program called the runtime API, and a driver call may share the id.
    Driver,
    Nested ///< Made inside another call, whose time includes it.
  };
};

enum Expected : uint8_t { CallRecord = 1, DeviceRecord = 2 };

struct alignas(uint64_t) Origin {
  Charge charge = outsideRegions;
  uint16_t lap = 0; ///< The bits of the id that its place in the table does not give.
  HostActivity activity = HostActivity::Api;
  uint8_t layer : 2 = Layer::None;
  uint8_t expected : 2 = 0; ///< The records that are still to come.
  uint8_t replayed : 4 = 0; ///< The Range Profiler accounts for its kernel.
};

/// Bounded. The latest calls lie in a table that their ids index. An older one moves to a second
/// table if a record of it is still to come: a long kernel's, say, while the program polls.
class Origins {
public:
  void remember(uint32_t id, Origin origin) {
    std::atomic<Origin> &place = latest[id % latestCount];
    if (const Origin old = place.load(std::memory_order_relaxed); old.expected) [[unlikely]]
      keepWaiting(old.lap * latestCount + id % latestCount, old);
    origin.lap = id / latestCount;
    __builtin_prefetch(&latest[(id + 32) % latestCount], 1);
    place.store(origin, std::memory_order_relaxed);
  }

  /// For the thread that is still inside the call.
  template <typename Change> void amend(uint32_t id, Change change) {
    std::atomic<Origin> &place = latest[id % latestCount];
    if (Origin origin = place.load(std::memory_order_relaxed); origin.lap == id / latestCount) {
      change(origin);
      place.store(origin, std::memory_order_relaxed);
    }
  }

  /// `arrived` is no longer expected.
  std::optional<Origin> find(uint32_t id, uint8_t arrived = 0);

  uint64_t callsWithoutRecord() const;

private:
  static constexpr uint32_t latestCount = 1 << 18, waitingCount = 65521; // A prime.

  struct Waiting {
    uint32_t id = 0;
    Origin origin{};
  };
  void keepWaiting(uint32_t id, Origin origin);

  std::atomic<Origin> latest[latestCount];
  Waiting waiting[waitingCount];
  Mutex waitingMutex;
};
static_assert(std::atomic<Origin>::is_always_lock_free);

/// Valid once CUPTI has started.
extern Origins *origins;

} // namespace pragmeter::cupti
