// Tells statements apart by their keywords, for a file with an extension that Flang's parser lacks.
// Extents and exits need no more: the compiler checks all that stands between the keywords.
#pragma once

#include "rewrite/fortran/parse/Outline.h"

namespace pragmeter::fortran {

/// Fills in statements that have only their text. False if some unit has no END.
bool describeByKeywords(Outline &outline);

} // namespace pragmeter::fortran
