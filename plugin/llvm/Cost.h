// What one instruction adds to the counts.
#pragma once

#include "plugin/work/Cost.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/Instruction.h>

namespace pragmeter::work {

/// The lanes in which a condition, of i1 or a vector of them, has a given value.
struct Condition {
  llvm::Value *value;
  bool holds;
  auto operator<=>(const Condition &) const = default;
};
using Mask = llvm::SmallVector<Condition, 2>;

/// `cost` is paid `times` times, and then for each unit of whichever of the others is set.
struct Charge {
  Cost cost;
  uint64_t times = 1;
  Mask mask = {};
  llvm::Value *length = nullptr;
  bool scalable = false;
};

/// Calls to functions are charged only if they are mathematics, or move memory.
Charge chargeFor(llvm::Instruction &instruction);

} // namespace pragmeter::work
