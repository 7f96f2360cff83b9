// What a procedure calls and gives back, as far as its text shows.
#pragma once

#include "rewrite/fortran/Unit.h"

namespace pragmeter::fortran {

/// In lower case. For a CALL it is the subroutine alone; else what may be functions of the user's.
std::vector<std::string> calleesIn(const Statement &statement, const Unit &unit);

/// Whether one of these statements calls the procedure, by its name or an ENTRY's.
bool callsItself(const Program &program, const Unit &unit, size_t first, size_t last);

/// In lower case. Nothing assigns to a subroutine's.
std::string resultOf(const Program &program, const Unit &unit);

/// The statements with recursion that the optimiser can turn into a loop, or into jumps.
/// sites/bind/TailRecursion.h does the same for C.
std::set<size_t> findTailRecursion(const Program &program, const Units &units);

} // namespace pragmeter::fortran
