// Puts the counting into one function.
//
// Plain code adds each run's cost to the thread's counts. A loop nest that calls nothing only keeps
// how often its runs ran, by trip counts where they are known, and multiplies that out as it ends.
#pragma once

#include "plugin/llvm/Runs.h"
#include "plugin/llvm/Runtime.h"

#include <llvm/IR/PassManager.h>

namespace pragmeter::work {

struct Context {
  const Callees &callees;
  Findings &findings;
  Runtime &runtime;
  bool perBlock; ///< Treat loops as plain code too.
};

void countIn(llvm::Function &function, llvm::FunctionAnalysisManager &analyses,
             const Context &context);

} // namespace pragmeter::work
