// The tables of iterations, FLOPs and bytes, and the roofline.
#pragma once

#include "report/figures/Report.h"

namespace pragmeter {

std::string workTables(const Report &report);

} // namespace pragmeter
