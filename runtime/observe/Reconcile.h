// The clock does not wait for work in flight, so the timed calls of a short region can all miss its
// work. Samples do not, and where they rule an estimate out, they replace it.
#pragma once

#include "profile/Profile.h"

#include <span>

namespace pragmeter {

struct SampledNode {
  size_t parent = 0;
  Row *row = nullptr; ///< Null if the profile has none.
  // Without nested regions.
  uint64_t samples = 0;
  uint64_t offCpuNanoseconds = 0;
};

/// For one thread's nodes. The root is first, and parents come before their children.
void reconcileEstimates(std::span<const SampledNode> nodes, uint64_t periodNanoseconds);

} // namespace pragmeter
