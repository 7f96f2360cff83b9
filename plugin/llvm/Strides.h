// Hands a function's loops to the search for strides.
#pragma once

#include "plugin/llvm/Names.h"

namespace pragmeter::work {

/// Each finding, once for each access that it is about.
std::vector<std::pair<const llvm::Instruction *, Finding>> stridesIn(llvm::Function &function,
                                                                     ArrayNames &names);

} // namespace pragmeter::work
