// What a call means for the counts: whether they must be up to date, and whether it adds its own.
#pragma once

#include "plugin/work/Symbols.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>

namespace pragmeter::work {

/// Empty if the call is through a pointer.
llvm::StringRef nameOf(const llvm::CallBase &call);

bool isPragmeterCall(const llvm::CallBase &call);
bool startsRegion(const llvm::CallBase &call);
bool assignsFortranArray(const llvm::CallBase &call);
/// Whether Flang's runtime packs or unpacks an argument here.
bool copiesArgument(const llvm::CallBase &call);

/// The `double` name of the math function or intrinsic that it calls, or else empty.
llvm::StringRef mathNameOf(const llvm::CallBase &call);

MemoryCall memoryCallOf(const llvm::CallBase &call);

class Callees {
public:
  explicit Callees(llvm::Module &module);

  bool isCounted(const llvm::Function &function) const { return counted.contains(&function); }
  /// Whether the call may reach the runtime, or not come back.
  bool observes(const llvm::Instruction &instruction) const;
  /// Whether only the callee can tell that it is counted.
  bool needsToken(const llvm::CallBase &call) const;

private:
  llvm::DenseSet<const llvm::Function *> counted, quiet;
};

} // namespace pragmeter::work
