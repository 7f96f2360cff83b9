// The tables of iterations, FLOPs and bytes, and the roofline.
#pragma once

#include "report/text/Tree.h"

namespace pragmeter {

std::string workTables(const Tree &tree);

} // namespace pragmeter
