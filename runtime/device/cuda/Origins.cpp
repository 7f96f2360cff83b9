#include "runtime/device/cuda/Origins.h"

namespace pragmeter::cupti {

constinit Origins *origins = nullptr;

void Origins::keepWaiting(uint32_t id, Origin origin) {
  const std::scoped_lock lock(waitingMutex);
  waiting[id % waitingCount] = {id, origin};
}

uint64_t Origins::callsWithoutRecord() const {
  return std::ranges::count_if(latest, [](const std::atomic<Origin> &place) {
    return place.load(std::memory_order_relaxed).expected & CallRecord;
  });
}

std::optional<Origin> Origins::find(uint32_t id, uint8_t arrived) {
  std::atomic<Origin> &place = latest[id % latestCount];
  Origin origin = place.load(std::memory_order_relaxed);
  if (origin.layer != Layer::None && origin.lap == id / latestCount) [[likely]] {
    Origin seen = origin, updated = origin;
    updated.expected &= ~arrived;
    // This fails only if a newer call has taken the place.
    if (origin.expected & arrived)
      place.compare_exchange_strong(seen, updated, std::memory_order_relaxed);
    return origin;
  }
  const std::scoped_lock lock(waitingMutex);
  const Waiting &older = waiting[id % waitingCount];
  return id && older.id == id ? std::optional(older.origin) : std::nullopt;
}

} // namespace pragmeter::cupti
