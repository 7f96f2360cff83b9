// Fits the estimated times of sampled regions into the tree of measured ones.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace pragmeter {

/// A node's ticks, with nested regions included.
struct TickTally {
  size_t parent = 0;
  uint64_t ticks = 0;
  uint64_t closingWait = 0;
  uint64_t wait = 0;
  uint64_t inChildren = 0;
  uint64_t estimated = 0; ///< The part of `ticks` that stands for untimed calls.
  bool isSampled = false;
};

/// Afterwards no region is shorter than those inside it. The first tally is the root's, whose
/// ticks are the most that its thread can have had; parents come before their children.
void fitEstimates(std::span<TickTally> tallies);

} // namespace pragmeter
