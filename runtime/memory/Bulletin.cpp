#include "runtime/memory/Bulletin.h"

#include "runtime/memory/View.h"

#include <algorithm>

namespace pragmeter {
namespace {

/// Large enough for its memory to be used again.
size_t roomFor(uint64_t bytes) { return std::max<size_t>(sizeof bytes + bytes, 4096); }

} // namespace

void Bulletin::post(std::string_view bytes) {
  auto *fresh = static_cast<uint64_t *>(allocateShared(roomFor(bytes.size())));
  if (!fresh)
    throw std::bad_alloc();
  *fresh = bytes.copy(reinterpret_cast<char *>(fresh + 1), bytes.size());
  uint64_t *old = latest.exchange(fresh);
  ++version;
  if (old)
    freeShared(old, roomFor(*old));
}

std::string Bulletin::read(const View &view) const {
  // The posting may be replaced, and its memory used again, while it is being copied.
  for (;;) {
    const uint32_t before = version;
    const uint64_t *posting = latest;
    if (!posting)
      return {};
    const uint64_t count = *view.at(posting);
    std::atomic_thread_fence(std::memory_order_acquire);
    if (version != before)
      continue;
    std::string bytes(reinterpret_cast<const char *>(view.at(posting, count) + 1), count);
    std::atomic_thread_fence(std::memory_order_acquire);
    if (version == before)
      return bytes;
  }
}

} // namespace pragmeter
