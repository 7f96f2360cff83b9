// Works out whether the threads of a process were in a region side by side, or took turns. A row
// tells only its total and when its last call began, so the answer may be a bound.
#pragma once

#include "profile/Profile.h"

namespace pragmeter {

/// One thread's calls of one region, in nanoseconds from the start of the process.
struct Stay {
  Stay(const Process &process, const Thread &thread, const Row &row);

  double begin, end; ///< All its calls lie between these.
  double time;
  double lastBegin = 0, lastEnd = 0; ///< Of the last call, taken to be of the mean length; or 0.
};

/// For how long any of the threads was in the region.
struct Elapsed {
  double nanoseconds;
  bool isLowerBound = false;
};

/// It is the largest of the stays' times, unless there is evidence of turns.
Elapsed elapsedOf(const std::vector<Stay> &stays);

} // namespace pragmeter
