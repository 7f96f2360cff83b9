#include "runtime/memory/Shared.h"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstring>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>

namespace pragmeter {
namespace {

constexpr size_t firstSegment = size_t{256} << 10, largestSegment = size_t{16} << 20;
constexpr size_t smallestReused = 4096;
constexpr int populateWrite = 23; // MADV_POPULATE_WRITE, which older headers lack.

struct Heap {
  /// The mapped page of the file at which the next segment starts; null if memory is private.
  void *cursor = nullptr;
  uint64_t room = UINT64_MAX;
  char *next = nullptr, *populated = nullptr, *end = nullptr;
  void *freed[64] = {}; ///< By the logarithm of their size, and linked by their first word.
};
constinit Heap heap;
constinit std::atomic<const Segment *> latestSegment = nullptr;

size_t blockSize(size_t bytes) {
  return bytes >= smallestReused ? std::bit_ceil(bytes) : roundUp(bytes, cacheLine);
}

/// With the advice, a lack of memory is an error here and not a signal later.
bool populate(char *from, size_t bytes) {
  if (madvise(from, bytes, populateWrite) == 0)
    return true;
  if (errno != EINVAL)
    return false;
  for (size_t at = 0; at < bytes; at += getpagesize())
    *static_cast<volatile char *>(from + at) = 0;
  return true;
}

/// Growing the cursor's page maps more of the file, with no descriptor.
char *mapSegment(size_t bytes) {
  const size_t page = getpagesize();
  if (bytes + page > heap.room)
    return nullptr;
  void *start = heap.cursor ? mremap(heap.cursor, page, bytes + page, MREMAP_MAYMOVE)
                            : mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                                   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED)
    return nullptr;
  if (!populate(static_cast<char *>(start), page)) {
    heap.room = 0; // The keeper could not get past a segment that has no header.
    return nullptr;
  }
  heap.room -= bytes;
  if (heap.cursor)
    heap.cursor = static_cast<char *>(start) + bytes;
  return static_cast<char *>(start);
}

bool addSegment(size_t needed) {
  const Segment *previous = latestSegment;
  const size_t usual = previous ? std::min(2 * previous->bytes, largestSegment) : firstSegment;
  const size_t bytes = std::max(usual, roundUp(sizeof(Segment) + needed, largestPage));
  char *start = mapSegment(bytes);
  if (!start)
    return false;
  auto *segment = reinterpret_cast<Segment *>(start);
  segment->address = segment;
  segment->previous = previous;
  segment->bytes = bytes;
  latestSegment = segment;
  heap.next = start + sizeof(Segment);
  heap.populated = start + getpagesize();
  heap.end = start + bytes;
  return true;
}

} // namespace

constinit Mutex sharedMemoryMutex;
constinit ForkDetector forkDetector = {};

bool shareThrough(int descriptor, uint64_t offset, uint64_t room) {
  void *first =
      mmap(nullptr, getpagesize(), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, off_t(offset));
  if (first == MAP_FAILED)
    return false;
  forgetSharedMemory();
  heap = {.cursor = first, .room = room};
  if (addSegment(0))
    return true;
  munmap(first, getpagesize());
  forgetSharedMemory();
  return false;
}

void forgetSharedMemory() {
  heap = {};
  latestSegment = nullptr;
}

void unmapSharedMemory() {
  munmap(heap.cursor, 1);
  for (const Segment *segment = latestSegment; segment;) {
    const Segment *gone = std::exchange(segment, segment->previous);
    munmap(const_cast<Segment *>(gone), gone->bytes);
  }
}

void *allocateShared(size_t bytes) {
  bytes = blockSize(bytes);
  const std::scoped_lock lock(sharedMemoryMutex);
  if (void *&freed = heap.freed[std::countr_zero(bytes)]; freed && std::has_single_bit(bytes)) {
    void *block = freed;
    freed = *static_cast<void **>(block);
    return memset(block, 0, bytes);
  }
  if (bytes > size_t(heap.end - heap.next) && !addSegment(bytes))
    return nullptr;
  if (heap.next + bytes > heap.populated) {
    const size_t more = roundUp(heap.next + bytes - heap.populated, getpagesize());
    if (!populate(heap.populated, more))
      return nullptr;
    heap.populated += more;
  }
  heap.next += bytes;
  return heap.next - bytes;
}

void freeShared(void *block, size_t bytes) {
  if (!block || bytes < smallestReused)
    return;
  const std::scoped_lock lock(sharedMemoryMutex);
  void *&freed = heap.freed[std::countr_zero(blockSize(bytes))];
  *static_cast<void **>(block) = freed;
  freed = block;
}

const char *copyToShared(const char *text) {
  const size_t bytes = strlen(text) + 1;
  void *memory = allocateShared(bytes);
  return static_cast<const char *>(memory ? memcpy(memory, text, bytes) : nullptr);
}

bool isOwnShared(const void *address) {
  for (const Segment *segment = latestSegment; segment; segment = segment->previous)
    if (reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(segment) <
        segment->bytes)
      return true;
  return false;
}

bool ownFigures() {
  forkDetector.isSameProcess = true;
  return madvise(&forkDetector, sizeof forkDetector, MADV_WIPEONFORK) == 0;
}

} // namespace pragmeter
