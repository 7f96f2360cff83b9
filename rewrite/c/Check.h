// `pragmeter check`: parses a file, and warns of its promotions to FP64.
#pragma once

#include <string>
#include <vector>

namespace pragmeter {

/// Returns the exit status: 1 if there are any, and 2 if the file cannot be parsed.
int checkPrecision(const std::vector<std::string> &command);

} // namespace pragmeter
