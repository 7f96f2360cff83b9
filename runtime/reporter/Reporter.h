// The code that turns a profile into its report is larger than all the rest of the runtime, and the
// program needs it only if the keeper fails. So the shared library loads it from report.so
// (Loaded.cpp), and only the keeper and a static program link it (Linked.cpp).
#pragma once

#include "report/explain/ExitReport.h"

namespace pragmeter {

/// Loads the code now, since a program may later change its root or use up its descriptors.
void prepareReporter();
/// Empty if the code cannot be loaded, with the reason in `problem`. May throw.
std::optional<std::string> reportOn(const Profile &profile, const ReportStyle &style,
                                    std::string &problem);

} // namespace pragmeter
