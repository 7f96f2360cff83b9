// What to do about the vectoriser's commonest reasons.
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/TargetLibraryInfo.h>

namespace pragmeter::work {

/// The options in force, as far as the code does not show them.
struct Build {
  bool isBelowO2;
  const llvm::TargetLibraryInfo &library;
};

/// Names only flags that this compiler has, and that would change something. May be empty.
std::string remedyFor(llvm::StringRef reason, const llvm::Loop &loop, const Build &build);

} // namespace pragmeter::work
