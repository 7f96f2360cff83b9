// `report --mpi`: docs/scaling.md explains each table.
#pragma once

#include "report/figures/Report.h"

namespace pragmeter {

/// From the headline to the notes.
std::string mpiReport(const Report &report);

} // namespace pragmeter
