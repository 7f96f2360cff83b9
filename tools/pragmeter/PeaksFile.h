// The file in which `pragmeter peaks` keeps a machine's ceilings.
#pragma once

#include "profile/Peaks.h"

namespace pragmeter {

/// PRAGMETER_PEAKS, or else this machine's file in the user's cache.
std::string defaultPeaksPath();
std::optional<Peaks> readPeaksFile(const std::string &path);

} // namespace pragmeter
