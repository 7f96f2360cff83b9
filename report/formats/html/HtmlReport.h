// The report as one page, which needs no other file and no network.
#pragma once

#include "report/figures/Report.h"

namespace pragmeter {

/// `profilePaths` are the user's arguments. Source files are also looked for near them.
std::string htmlReport(const Report &report, const std::vector<std::string> &profilePaths);

} // namespace pragmeter
