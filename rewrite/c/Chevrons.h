// nvcc takes `kernel << <1, 1 >> >()`, which some formatters write, for a launch. Clang does not.
#pragma once

#include <string>

namespace pragmeter {

/// Closes those gaps, and moves nothing else. Returns whether there were any.
bool joinChevrons(std::string &code);

} // namespace pragmeter
