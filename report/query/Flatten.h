// Turns a report of call paths into one of sites.
#pragma once

#include "report/figures/Report.h"

namespace pragmeter {

/// Leaves one outermost region for each site. The report must be merged by thread: a site's time
/// is the largest total of one thread, which the times of its paths do not tell.
void flatten(Report &report);

} // namespace pragmeter
