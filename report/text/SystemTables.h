// The tables of what the system saw: samples, waiting, memory and I/O.
#pragma once

#include "report/figures/Report.h"

namespace pragmeter {

std::string systemTables(const Report &report);

} // namespace pragmeter
