#pragma once

#include "profile/Profile.h"

namespace pragmeter {

/// The last resort, where report.so cannot be had: each site's calls and self time.
std::string bareReport(const Profile &profile);

} // namespace pragmeter
