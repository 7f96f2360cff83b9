// The memory that holds a process's figures. The keeper maps it too, and so can read it after the
// process has died. It comes straight from the kernel: a region may open inside the program's own
// allocator. Take and free it with signals blocked.
#pragma once

#include "runtime/system/Mutex.h"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <new>

namespace pragmeter {

constexpr size_t cacheLine = 64;
#if defined(__x86_64__)
constexpr size_t largestPage = 4096;
#else
constexpr size_t largestPage = 65536;
#endif

constexpr size_t roundUp(size_t value, size_t unit) { return (value + unit - 1) / unit * unit; }

/// Starts each piece that the process has mapped. In the file, one follows the other.
struct alignas(cacheLine) Segment {
  const Segment *address;
  const Segment *previous;
  std::atomic<uint64_t> bytes; ///< 0 where the next one will be.
};

extern Mutex sharedMemoryMutex;

/// Further memory comes from that part of the file. The descriptor is not kept. Until this has
/// succeeded the memory is private, and nobody else can read it.
bool shareThrough(int descriptor, uint64_t offset, uint64_t room);
/// In a forked child. The parent's memory stays mapped, so that no address of it is used again.
void forgetSharedMemory();
/// In a copy of the process that will never use it.
void unmapSharedMemory();

/// Zeroed, aligned to a cache line, and faulted in, so that using it costs a region no page fault.
/// Null when memory has run out.
void *allocateShared(size_t bytes);
/// Only blocks of 4 kB or more are used again. None is ever unmapped.
void freeShared(void *block, size_t bytes);
template <typename T> T *createShared() {
  void *memory = allocateShared(sizeof(T));
  return memory ? new (memory) T : nullptr;
}
/// Null when memory has run out.
const char *copyToShared(const char *text);
/// Whether `address` lies in this process's own, and not in its parent's.
bool isOwnShared(const void *address);

/// The kernel zeroes this page in a child, even in one that is made without the C library's
/// handlers. Such a child would otherwise count into its parent's figures.
struct alignas(largestPage) ForkDetector {
  bool isSameProcess;
};
[[gnu::visibility("hidden")]] extern ForkDetector forkDetector;
[[gnu::always_inline]] inline bool ownsFigures() { return forkDetector.isSameProcess; }
/// At start-up, and in a child that has forgotten its parent's figures. False if the kernel cannot
/// detect forks, and then nothing may be shared.
bool ownFigures();

} // namespace pragmeter
