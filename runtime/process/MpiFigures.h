// What the MPI layer counts, in shared memory. Times are ticks. One thread writes at a time.
#pragma once

#include "profile/Messages.h"
#include "runtime/system/Relaxed.h"

#include <span>
#include <utility>

namespace pragmeter::mpi {

/// Why calls of MPI go unseen.
enum class Obstacle : uint8_t {
  None,
  // None is seen.
  UnknownAbi,
  Static,
  LoadedLate,
  LoadedAgain,
  NoLayer,
  Protected,
  // Some are.
  InitialisedBefore,
  GaveUp
};

struct Tally {
  Relaxed<uint64_t> count, sum;

  void add(uint64_t amount) {
    count += 1;
    sum += amount;
  }
  void takeBack(uint64_t amount) {
    count -= 1;
    sum -= amount;
  }
  void set(uint64_t newCount, uint64_t newSum) {
    count = newCount;
    sum = newSum;
  }
};

struct SizeRecord {
  Tally time;
  Relaxed<uint64_t> bytes;
  Relaxed<uint64_t> fastest = UINT64_MAX;
  uint64_t bound = 0; ///< The next power of two above the fastest.
  /// The calls below that bound, and the others below twice that.
  Tally prompt[2];

  void add(uint64_t size, uint64_t ticks) {
    if (ticks < fastest) [[unlikely]]
      lowerFastest(ticks);
    bytes += size;
    time.add(ticks);
    if (ticks < 2 * bound)
      prompt[ticks >= bound].add(ticks);
  }

private:
  [[gnu::noinline]] void lowerFastest(uint64_t ticks) {
    const uint64_t before = std::exchange(bound, std::bit_ceil(ticks + 1));
    fastest = ticks;
    if (before == bound)
      return;
    if (before == 2 * bound)
      prompt[1].set(prompt[0].count, prompt[0].sum);
    else
      prompt[1].set(0, 0);
    prompt[0].set(0, 0);
  }
};

/// One call path, for all threads. The indices of its sites follow it, the innermost first.
struct PathRecord {
  Tally sent, received;
  Relaxed<uint64_t> gap, unseen;
  std::atomic<SizeRecord *> sizes[sizeClassCount] = {};
  PathRecord *previous = nullptr, *nextInBucket = nullptr;
  uint32_t depth = 0;
  MpiKind kind = MpiKind::Other;

  std::span<uint32_t> sites() { return {reinterpret_cast<uint32_t *>(this + 1), depth}; }
};

/// Follows the node of each site that calls MPI.
struct NodeLink {
  PathRecord *path;
  const void *function; ///< Whose calls the node stands for, once that is known.
};

struct PartnerRecord {
  Tally sent, received;
  uint32_t rank = 0;
  PartnerRecord *previous = nullptr;
};

struct TracedBlock {
  static constexpr uint32_t room = 1024;
  std::atomic<TracedBlock *> next = nullptr;
  std::atomic<uint32_t> count = 0;
  TracedMessage ends[room];
};

struct Figures {
  uint32_t rank = 0, size = 0;
  uint32_t mainThread = UINT32_MAX;  ///< The one that called MPI_Init.
  std::atomic<uint64_t> began = 0;   ///< Set after the three above.
  Relaxed<uint64_t> ended;           ///< 0 until MPI_Finalize.
  Relaxed<uint64_t> mainCallStarted; ///< 0 while the main thread is in no call.
  Relaxed<uint64_t> inMainThread, inOtherThreads;
  Relaxed<uint64_t> unplaced, untraced;
  std::atomic<PathRecord *> latestPath = nullptr;
  std::atomic<PartnerRecord *> latestPartner = nullptr;
  std::atomic<TracedBlock *> firstTraced = nullptr;
};

} // namespace pragmeter::mpi
