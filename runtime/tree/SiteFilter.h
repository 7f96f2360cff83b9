// PRAGMETER_FILTER, which switches sites off as they are first reached.
#pragma once

#include <pragmeter/abi.h>
#include <string>

namespace pragmeter {

/// At start-up. Returns a complaint, and filters nothing, if the file is of no use.
std::string loadSiteFilter(const std::string &path);
bool isFilteredOut(const pragmeter_site &site);
/// Empty if every rule has matched.
std::string noteOnSiteFilter();

} // namespace pragmeter
