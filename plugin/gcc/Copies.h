// The statements for which gfortran has made a temporary array.
#pragma once

#include "plugin/gcc/Gcc.h"

namespace pragmeter::gcc {

/// The function must be as the front end left it.
std::map<Place, Copy> copiesIn(function *body);

} // namespace pragmeter::gcc
