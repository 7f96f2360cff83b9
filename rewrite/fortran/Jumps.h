// Closes regions on every jump out of them, and refuses jumps into them.
#pragma once

#include "rewrite/fortran/Edits.h"
#include "rewrite/fortran/Region.h"

#include <span>

namespace pragmeter::fortran {

/// `regions` are those of the unit.
void editJumps(Program &program, const Unit &unit, std::span<const Region> regions, Edits &edits);

} // namespace pragmeter::fortran
