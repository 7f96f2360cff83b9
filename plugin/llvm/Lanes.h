// Which lanes of an operation matter. Vectorised code computes both arms of a condition and throws
// one away, which the hardware does with masks.
#pragma once

#include "plugin/llvm/Cost.h"

namespace pragmeter::work {

/// The conditions under which the result is used. They are all defined by the end of the
/// instruction's run of code without calls.
Mask maskOf(llvm::Instruction &operation);

/// Fewer than its type has, if shuffles pick from the result; none, if it is a clause's value.
unsigned usedLanesOf(const llvm::Instruction &operation, unsigned lanes);

} // namespace pragmeter::work
