// The tables of what the system saw: samples, waiting, memory and I/O.
#pragma once

#include "report/text/Tree.h"

namespace pragmeter {

std::string insideTable(const Tree &tree);
std::string costTable(const Tree &tree);
std::string processTable(const Tree &tree);
std::string usageLines(const Tree &tree);

} // namespace pragmeter
