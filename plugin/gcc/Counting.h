// Puts the counting into one function.
//
// Plain code adds each run's cost to the thread's counts. A loop nest that calls nothing only keeps
// how often its runs ran, from its own counters where it has them, and multiplies that out as it
// ends.
#pragma once

#include "plugin/gcc/Runs.h"
#include "plugin/gcc/Runtime.h"

namespace pragmeter::gcc {

struct Context {
  Callees callees;
  Findings findings;
  Runtime runtime{findings};
  bool perBlock = false; ///< Treat loops as plain code too.
};

/// Leaves the SSA form to be updated.
void countIn(function *body, Context &context);

} // namespace pragmeter::gcc
