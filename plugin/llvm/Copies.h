// The statements for which Flang has made a temporary array.
#pragma once

#include "plugin/llvm/Names.h"
#include "plugin/work/Copies.h"

namespace pragmeter::work {

/// Not those for which only its runtime packs an argument.
std::map<Place, Copy> copiesIn(const llvm::Function &function, ArrayNames &names);

} // namespace pragmeter::work
