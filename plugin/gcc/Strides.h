// Hands a function's loops to the search for strides.
#pragma once

#include "plugin/gcc/Names.h"

namespace pragmeter::gcc {

/// Each finding, once for the location of each access that it is about.
std::vector<std::pair<location_t, Finding>> stridesIn(function *body, const ArrayNames &names);

} // namespace pragmeter::gcc
