// Memory that is not the program's data.
#pragma once

#include "plugin/gcc/Gcc.h"

namespace pragmeter::gcc {

/// Whether the rewriter declared it.
bool isOurVariable(tree base);

/// Whether it is ours, or might as well be in a register: a small local variable, or the record in
/// which OpenMP passes variables to a team. `base` is what get_base_address() gives.
bool isBookkeeping(tree base);
bool pointsToBookkeeping(tree pointer);

} // namespace pragmeter::gcc
