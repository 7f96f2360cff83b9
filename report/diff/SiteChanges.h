// What changed in one site beside its time.
#pragma once

#include "report/diff/SiteCosts.h"
#include "report/diff/Statistics.h"

namespace pragmeter {

/// "calls: 10 -> 20".
std::string fromTo(const std::string &what, const std::string &before, const std::string &after);

/// `time` is that of its own code, in seconds, and differs between the sides.
std::vector<std::string> changesOf(const SiteCosts &before, const SiteCosts &after,
                                   const Shift &time);

} // namespace pragmeter
