// Delivers records as CUPTI does: each thread fills a buffer of its own, and a worker thread hands
// a buffer back once it is full and all the work in it has ended.
#include "test/doubles/cuda/Control.h"
#include "test/doubles/cuda/Cupti.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <list>
#include <mutex>
#include <random>
#include <thread>
#include <unistd.h>
#include <utility>

namespace cudadouble {
namespace {

struct Entry {
  uint32_t offset, bytes, timesAt;
  int device;
  uint64_t end;
};

struct Buffer {
  std::thread::id filler; ///< None once it is full.
  uint8_t *memory = nullptr;
  size_t size = 0, used = 0;
  uint64_t completeAt = 0;
  std::vector<Entry> entries{};

  void eraseTimes(const Entry &entry) const {
    if (entry.timesAt)
      std::memset(memory + entry.offset + entry.timesAt, 0, 2 * sizeof(uint64_t));
  }
};

constinit CUpti_BuffersCallbackRequestFunc request = nullptr;
constinit CUpti_BuffersCallbackCompleteFunc complete = nullptr;
constinit std::mutex buffersMutex, deliveryMutex;
constinit std::atomic<size_t> dropped = 0, fullBuffers = 0;
constinit std::atomic<uint64_t> lastFlush = 0;
constinit DoubleDeliveries deliveries{};
constinit thread_local bool delivering = false;

std::list<Buffer> &buffers() {
  static auto &all = *new std::list<Buffer>;
  return all;
}

uint64_t cpuNanoseconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return uint64_t(time.tv_sec) * 1'000'000'000 + time.tv_nsec;
}

/// Records of one size change places, between buffers too, and then each buffer is reordered.
void shuffle(std::vector<Buffer> &ready, uint64_t seed) {
  static std::mt19937_64 random(seed);
  std::vector<std::pair<uint8_t *, uint32_t>> places;
  for (const Buffer &buffer : ready)
    for (const Entry &entry : buffer.entries)
      places.emplace_back(buffer.memory + entry.offset, entry.bytes);
  for (const auto &[place, bytes] : places)
    if (const auto [other, otherBytes] = places[random() % places.size()];
        bytes == otherBytes && other != place)
      std::swap_ranges(place, place + bytes, other);
  for (Buffer &buffer : ready) {
    const std::vector<uint8_t> before(buffer.memory, buffer.memory + buffer.used);
    std::ranges::shuffle(buffer.entries, random);
    uint8_t *next = buffer.memory;
    for (const Entry &entry : buffer.entries)
      next = std::copy_n(&before[entry.offset], entry.bytes, next);
  }
  std::ranges::shuffle(ready, random);
}

enum class Which { Full, Complete, All };

void deliver(Which which) {
  require(!delivering, "records were flushed from a buffer callback");
  const std::scoped_lock deliveryLock(deliveryMutex);
  std::vector<Buffer> ready;
  const uint64_t time = now();
  {
    const std::scoped_lock lock(buffersMutex);
    buffers().remove_if([&](Buffer &buffer) {
      const bool full = buffer.filler == std::thread::id();
      if (which != Which::All && (buffer.completeAt > time || (which == Which::Full && !full)))
        return false;
      fullBuffers -= full;
      ready.push_back(std::move(buffer));
      return true;
    });
  }
  if (which == Which::All)
    for (const Buffer &buffer : ready)
      for (const Entry &entry : buffer.entries)
        if (entry.end > time)
          buffer.eraseTimes(entry);
  if (const uint64_t seed = option("shuffle"))
    shuffle(ready, seed);
  const InsideTool inside(false);
  delivering = true;
  for (const Buffer &buffer : ready) {
    const uint64_t before = cpuNanoseconds();
    complete(nullptr, 0, buffer.memory, buffer.size, buffer.used);
    deliveries.nanoseconds += cpuNanoseconds() - before;
    deliveries.records += buffer.entries.size();
  }
  delivering = false;
}

void startWorker() {
  static std::once_flag once;
  std::call_once(once, [] {
    if (!option("late"))
      std::thread([] {
        for (; !hasShutDown(); usleep(500))
          if (fullBuffers)
            deliver(Which::Full);
      }).detach();
  });
}

bool append(const void *record, Entry entry) {
  const std::scoped_lock lock(buffersMutex);
  const auto own = std::ranges::find(buffers(), std::this_thread::get_id(), &Buffer::filler);
  if (own == buffers().end())
    return false;
  if (own->used + entry.bytes > own->size) {
    own->filler = {};
    ++fullBuffers;
    return false;
  }
  entry.offset = std::exchange(own->used, own->used + entry.bytes);
  std::memcpy(own->memory + entry.offset, record, entry.bytes);
  own->completeAt = std::max(own->completeAt, entry.end);
  own->entries.push_back(entry);
  return true;
}

} // namespace

bool hasBufferCallbacks() { return request; }

void setBufferCallbacks(CUpti_BuffersCallbackRequestFunc newRequest,
                        CUpti_BuffersCallbackCompleteFunc newComplete) {
  request = newRequest;
  complete = newComplete;
}

void addRecord(const void *record, size_t bytes, uint64_t end, size_t timesAt, int device) {
  while (!append(record, {0, uint32_t(bytes), uint32_t(timesAt), device, end})) {
    startWorker();
    Buffer buffer{std::this_thread::get_id()};
    size_t mostRecords = 1;
    {
      const InsideTool inside(false);
      request(&buffer.memory, &buffer.size, &mostRecords);
    }
    require(buffer.memory, "a null buffer crashes CUPTI before 12.9");
    if (buffer.size < bytes)
      return dropRecord();
    require(uintptr_t(buffer.memory) % 8 == 0, "a buffer must be aligned to 8 bytes");
    require(mostRecords == 0, "the double fills only buffers that have no limit on records");
    buffer.entries.reserve(buffer.size / bytes);
    const std::scoped_lock lock(buffersMutex);
    buffers().push_front(std::move(buffer));
  }
}

void dropRecord() { ++dropped; }
size_t takeDroppedCount() { return dropped.exchange(0); }
void flush(bool forced) {
  lastFlush = now();
  deliver(forced ? Which::All : Which::Complete);
}

void loseTimes(int device) {
  const std::scoped_lock lock(buffersMutex);
  for (const Buffer &buffer : buffers())
    for (const Entry &entry : buffer.entries)
      if (entry.device == device && entry.end > lastFlush)
        buffer.eraseTimes(entry);
}

} // namespace cudadouble

DoubleDeliveries doubleDelivered() {
  const std::scoped_lock lock(cudadouble::deliveryMutex);
  return cudadouble::deliveries;
}
