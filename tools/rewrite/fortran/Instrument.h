// Decides the edits that make the regions measured.
#pragma once

#include "tools/rewrite/fortran/Edits.h"
#include "tools/rewrite/fortran/Region.h"

namespace pragmeter::fortran {

Edits instrument(Program &program, const std::vector<Region> &regions);

} // namespace pragmeter::fortran
