// Verdicts on the sites of MPI calls.
#pragma once

#include "report/explain/Hotspots.h"

namespace pragmeter {

/// Empty for a site that is no MPI call, or that does not communicate, such as MPI_File_write.
std::optional<Explanation> judgeMpi(const Report &report, const Hotspot &hotspot);

} // namespace pragmeter
