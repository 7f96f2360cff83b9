// Arithmetic on floats that a constant or a call turns into FP64, and whose result is a float
// again.
#pragma once

#include "plugin/gcc/Gcc.h"

namespace pragmeter::gcc {

/// By the place of each operation, which it keeps when it is vectorised or fused.
using Promotions = std::map<location_t, Finding>;

Promotions promotionsIn(function *body);

} // namespace pragmeter::gcc
