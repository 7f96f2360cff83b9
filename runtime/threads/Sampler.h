// Automatic regions that are hot and short time only some of their calls.
#pragma once

#include "runtime/tree/Node.h"

#include <algorithm>

namespace pragmeter {

struct ThreadState;

/// Follows an automatic site's node in memory. It uses no floating point, whose flags are the
/// program's.
struct Sampler {
  static constexpr uint64_t fraction = 16;

  uint64_t random = 0;
  uint64_t lastStop = 0;
  uint32_t odds = 0; ///< The mean number of untimed calls that the next timed one stands for.
  uint32_t gap = 0;  ///< The number that was drawn.
  bool leadsIn = false;
  Relaxed<uint64_t>
      longCallTicks;         ///< Of an untimed call that proved long. All later ones are timed.
  Relaxed<uint64_t> typical; ///< A moving mean of the ticks of a call, in sixteenths.
  Relaxed<uint64_t> gaps;
  // Sums over the timed calls, each weighed by its odds.
  Relaxed<uint64_t> weight, weightedTicks, squaredDeviations;

  // A sample mostly misses a rare long call, so the keeper looks out for those, and the sample
  // stands only for the first Board::longCallTicks of each call.
  Node *previous = nullptr; ///< In the list at ThreadState::latestSampled.
  bool isListed = false;
  uint64_t seenBeforeGap = 0;
  // Only the keeper writes these.
  Relaxed<uint64_t> seenTicks, seenCall;
  Relaxed<double> seenVariance;
};

/// Also for a node that is read through a View, with the `bytesAfterNode` of its thread.
inline Sampler &samplerOf(const Node &node, size_t bytesAfterNode) {
  return *reinterpret_cast<Sampler *>(reinterpret_cast<char *>(const_cast<Node *>(&node) + 1) +
                                      bytesAfterNode);
}

inline uint64_t restOfGap(const Node &node) { return std::max<int32_t>(node.untimedLeft, 0); }

/// Readies a new node of an automatic site.
void beginSampling(ThreadState &thread, Node &node);

/// After a timed call of such a node: draws the number of calls to leave untimed.
void takeSample(Node &node, uint64_t now) noexcept;

void noteLongCall(Node &node) noexcept;

/// A sample would mostly miss a rare long call, but a loop's iterations give it away.
constexpr uint64_t mostInShortCall = 16'384;

inline void addIterations(Node &node, uint64_t iterations) noexcept {
  node.iterations.bump(iterations);
  if (iterations > mostInShortCall && node.openAs == OpenAs::Untimed) [[unlikely]]
    noteLongCall(node);
}

struct SampledTicks {
  uint64_t untimedCalls = 0;
  uint64_t ticks = 0; ///< Of those calls.
  double variance = 0;
  uint64_t bias = 0; ///< What reading the clock, or a long call, may have added.
};
/// For a node that IsFollowed, on a thread that is not traced.
SampledTicks estimateUntimed(const Node &node, const Sampler &sampler, double clockPairTicks);

} // namespace pragmeter
