// One call path on one thread.
#pragma once

#include "runtime/memory/Arena.h"
#include "runtime/system/Relaxed.h"

#include <cstdint>

namespace pragmeter {

struct SiteRecord;

/// Either bit makes the fast path's lookup miss: slowBit, in a node's key, for that node, and
/// slowBelowBit, in its salt, for all its children. They differ, or both together would match
/// again.
constexpr uint64_t slowBit = uint64_t{1} << 63, slowBelowBit = uint64_t{1} << 62;
/// The frame of the root and of mirrored regions, which every stack frame lies below.
constexpr uintptr_t outermostFrame = UINTPTR_MAX;

enum class OpenAs : uint8_t {
  Call,    ///< Also the state of a closed node, so that the fast path need not set it.
  Untimed, ///< A call that a sampled region leaves out of its sample.
  /// A call by a signal handler that interrupted the thread's counters, which it must leave alone.
  Unread,
  Skipped, ///< A warm-up entry, or an entry inside one.
  Mirror   ///< For a region that a team's master has open, or that created a task.
};

enum NodeFact : uint8_t {
  HasFlops = 1,
  HasBytes = 2,
  LostItsStop = 4,
  MissedCounters = 8,
  RanInParts = 16,  ///< So the length of one call is unknown.
  IsFollowed = 32,  ///< It is traced or may be sampled, so each timed call ends in followCall().
  HasFractions = 64 ///< Its `flops` or `bytes` may.
};

struct NodeCounter {
  Relaxed<int64_t> total;
  int64_t atStart = 0;
};

/// Only the owning thread writes, unless a field says otherwise. One NodeCounter for each event
/// follows the node in memory.
///
/// A signal handler may run regions between any two instructions. So a node is made current first,
/// and stays so until all is written: a handler then enters it only as a recursive call, and what
/// those write is added with bump().
struct alignas(cacheLine) Node {
  uint64_t key = 0;             ///< The parent's salt plus the site's index.
  uint64_t salt = slowBelowBit; ///< Unique in the thread's tree.
  Node *parent = nullptr;
  // Where the latest call came from.
  uintptr_t frame = outermostFrame;
  uintptr_t returnAddress = 0;
  Relaxed<uint64_t> calls; ///< Without recursive ones.
  Relaxed<uint64_t> iterations;
  /// Calls to pass over before the next timed one. Inline code takes it below 0.
  Relaxed<int32_t> untimedLeft;
  uint16_t depth = 0;
  Relaxed<OpenAs> openAs = OpenAs::Call;
  Relaxed<uint8_t> facts;

  // An inline call touches none of what follows.
  uintptr_t callAddress = 0; ///< Of the latest start that came through the runtime.
  /// The clock is subtracted at the start and added at the stop. So an open region is one
  /// consistent word to other threads, and a negative one.
  Relaxed<uint64_t> ticks;
  Relaxed<uint64_t> startedAt;
  Relaxed<uint64_t> shortest = UINT64_MAX;
  Relaxed<uint64_t> longest;
  Relaxed<double> flops; ///< NaN once a value was no amount.
  Relaxed<double> bytes;
  Relaxed<uint64_t> waitTicks; ///< In barriers, while this was the innermost region.

  // Rarely touched, and so on a line of their own.
  SiteRecord *site = nullptr;
  std::atomic<Node *> next = nullptr; ///< In the order of creation.
  uint32_t siteIndex = 0;
  uint32_t order = 0;     ///< Of creation, among all threads.
  uint32_t number = 0;    ///< In its tree; the root is 0.
  uint32_t openFolds = 0; ///< Starts with no token that opened nothing while this was current.
  Relaxed<uint64_t> recursiveCalls;
  Relaxed<uint64_t> recursiveStops;
  Relaxed<uint64_t> skipped;
  /// A worker's wait at the end of teams, which `ticks` leaves out. Masters add to it.
  std::atomic<uint64_t> closingWaitTicks = 0;

  NodeCounter *counters() { return reinterpret_cast<NodeCounter *>(this + 1); }
  const NodeCounter *counters() const { return reinterpret_cast<const NodeCounter *>(this + 1); }

  void startCall(uint64_t now) {
    startedAt = now;
    ticks -= now;
  }

  /// Whether this call is to be left untimed.
  bool passesOver() {
    const int32_t left = untimedLeft;
    if (left > 0)
      untimedLeft = left - 1;
    return left > 0;
  }

  void stopCall(uint64_t now) {
    ticks += now;
    const uint64_t duration = now - startedAt;
    if (duration < shortest) [[unlikely]]
      shortest = duration;
    if (duration > longest) [[unlikely]]
      longest = duration;
  }

  /// False for an open node whose start or stop was cut short, by a jump out of a signal handler.
  bool isTiming() const { return int64_t(ticks) < 0; }
  /// Not for a warm-up entry.
  bool isOpen() const { return openAs == OpenAs::Untimed || isTiming(); }
  bool isCall() const { return openAs <= OpenAs::Unread; }
  void learn(NodeFact fact) { facts = facts | fact; }
};
/// Passes over warm-up entries.
template <typename AnyNode> AnyNode *measuredAround(AnyNode *node) {
  while (node->openAs == OpenAs::Skipped)
    node = node->parent;
  return node;
}

static_assert(sizeof(Node) == 3 * cacheLine);

} // namespace pragmeter
