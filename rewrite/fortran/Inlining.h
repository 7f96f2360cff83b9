// Guesses what the optimiser will inline or unroll, as sites/bind/Inlining.h does for C.
#pragma once

#include "rewrite/fortran/Unit.h"

namespace pragmeter::fortran {

/// Fills in Program::parameters.
void findParameters(Program &program);

bool isMainProgram(const Statement &header);

/// Whether unrolling can leave these statements with no loop, and they call no subroutine.
bool becomesStraightLine(const Program &program, size_t first, size_t last);

bool isLikelyInlined(const Program &program, const Unit &unit);

/// Whether it is a function whose last step is a multiplication.
bool returnsProduct(const Program &program, const Unit &unit);

} // namespace pragmeter::fortran
