// The shape of a loop, found without changing it.
#pragma once

#include "plugin/gcc/Gcc.h"

namespace pragmeter::gcc {

/// A variable that moves by the same step in each iteration.
struct Induction {
  tree first, next; ///< As it enters the loop, and after an iteration's step.
  int64_t step;

  /// Emits the code, for an exit, that says how often the loop's header has run.
  tree trips(gimple_seq *code) const;
};

struct Loop {
  explicit Loop(loop_p node);

  bool runsOncePerIteration(basic_block block) const;
  std::optional<Induction> induction() const;
  std::vector<gimple *> exitTests() const;
  /// Those of inner loops too, but no PHI nodes.
  std::vector<gimple *> statements() const;

  loop_p node;
  std::vector<basic_block> blocks;
  std::vector<edge> entries, latches, exits;

private:
  std::optional<Induction> inductionOf(gphi *merge) const;
};

} // namespace pragmeter::gcc
