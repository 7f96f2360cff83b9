// Finds each call path of one build in the other.
#pragma once

#include "report/diff/Side.h"

namespace pragmeter {

/// One of the two is null if the region appeared or vanished.
struct Match {
  const CallPath *before = nullptr;
  const CallPath *after = nullptr;
  bool isGuess = false; ///< An unnamed region whose function has gained or lost such regions.

  const CallPath &latest() const { return after ? *after : *before; }
};

/// Depth first, in the order of `after`.
std::vector<Match> matchPaths(const Side &before, const Side &after);

} // namespace pragmeter
