// nvcc takes `kernel << <1, 1 >> >()`, which some formatters write, for a launch. Clang does not.
#pragma once

#include <string>

namespace pragmeter {

/// Rewrites `<< <` and `>> >` in place as `<<<` and `>>>`. Returns whether it found any.
bool joinChevrons(std::string &code);

} // namespace pragmeter
