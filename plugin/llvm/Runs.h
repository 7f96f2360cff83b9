// A function as runs: stretches of a block with no call that could look at the counts.
#pragma once

#include "plugin/llvm/Callees.h"
#include "plugin/llvm/Cost.h"
#include "plugin/llvm/Findings.h"

namespace pragmeter::work {

struct Run {
  llvm::Instruction *first; ///< Code put before it runs once for each pass through the run.
  llvm::Instruction *last;  ///< Code put before it can use any of the run's values.
  Cost fixed = {};
  std::vector<Charge> variable = {}; ///< Each has a mask or a length, or is scalable.
};

/// Leaves out those that cost nothing.
std::vector<Run> runsOf(llvm::Function &function, const llvm::LoopInfo &loops,
                        const Callees &callees, Findings &findings, uint64_t widestVectorBytes);

} // namespace pragmeter::work
