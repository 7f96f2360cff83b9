// The work of each kind of statement.
#pragma once

#include "plugin/gcc/Charge.h"

namespace pragmeter::gcc {

/// Calls to functions are charged only if they are mathematics, or move memory.
std::vector<Charge> chargesFor(gimple *statement);

} // namespace pragmeter::gcc
