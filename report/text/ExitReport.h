// The report that a measured program prints as it exits.
#pragma once

#include "profile/Profile.h"

#include <string>

namespace pragmeter {

/// The tables of `pragmeter report` for this process alone, saying which part of the run it is.
std::string exitReport(const Profile &profile);

} // namespace pragmeter
