// A function as runs: stretches of a block with no call that could look at the counts.
#pragma once

#include "plugin/gcc/Callees.h"
#include "plugin/gcc/Charge.h"
#include "plugin/gcc/Findings.h"

namespace pragmeter::gcc {

struct Run {
  gimple *last = nullptr;
  bool endsEarly = false; ///< Code must go before its last statement, and not after.
  Cost fixed = {};
  std::vector<Charge> variable = {};

  /// The code runs once for each pass through the run, and can use any of its values.
  void append(gimple_seq code) const;
};

/// Leaves out those that cost nothing.
std::vector<Run> runsOf(function *body, const Callees &callees, Findings &findings);

} // namespace pragmeter::gcc
