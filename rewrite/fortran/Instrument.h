// Decides the edits that make the regions measured.
#pragma once

#include "rewrite/fortran/Edits.h"
#include "rewrite/fortran/Region.h"

namespace pragmeter::fortran {

Edits instrument(Program &program, const std::vector<Region> &regions);

} // namespace pragmeter::fortran
