// Holds a comparison against a gate.
#pragma once

#include "report/diff/Comparison.h"
#include "report/diff/Gate.h"

namespace pragmeter {

/// The gate passes if it has neither errors nor failures.
struct Verdict {
  std::string gate;
  std::vector<std::string> errors;   ///< Why it cannot be judged, or not everywhere.
  std::vector<std::string> failures; ///< One for each region.
  std::string coverage;              ///< What was judged, and what was not.
};

/// Throws InputError if the gate names no known metric.
Verdict judge(const Comparison &comparison, const Gate &gate);

} // namespace pragmeter
