// The profiles that a command's arguments name.
#pragma once

#include "report/runs/RunIndex.h"

namespace pragmeter {

/// Throws InputError if one of `paths` holds none.
PathList findAll(const std::vector<std::string> &paths);

} // namespace pragmeter
