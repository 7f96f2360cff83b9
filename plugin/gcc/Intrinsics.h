// The work of calls that stand for instructions. They are known by name, since each release of GCC
// has a different list.
#pragma once

#include "plugin/gcc/Charge.h"

namespace pragmeter::gcc {

/// Those that the optimiser makes, such as .FMA and .MASK_STORE.
std::vector<Charge> internalFunction(gcall *call);
/// Those behind <immintrin.h> and its like.
Charge targetBuiltin(gcall *call);

} // namespace pragmeter::gcc
