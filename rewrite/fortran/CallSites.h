// What a statement calls, and what the arguments tell of how much work a call does.
#pragma once

#include "rewrite/fortran/Arrays.h"
#include "rewrite/fortran/names/Expressions.h"

namespace pragmeter::fortran {

struct CallSite : Reference {
  size_t statement = 0;
  bool isSubroutine = false, isInCondition = false;

  /// All that it may reach. Empty if one is not known.
  std::vector<const Scope *> procedures() const;
};

/// They point into `parts`.
std::vector<CallSite> callSitesIn(const Program &program, size_t statement, const Parts &parts);

/// For a subroutine, one in a component of an argument will do.
bool takesLongArray(const Program &program, const CallSite &call);

/// Whether it seems to do the work of one element of its loop, as `f(x(:, i))` does.
bool isPerElement(const Program &program, const CallSite &call);

/// Whether it is a scalar in a loop that only assigns, and to nothing that the call names.
bool isInvariant(const Program &program, const CallSite &call);

/// The `Statement::number`s of the procedures that this file calls only from loops, and with no
/// arrays but short ones and slices such as `x(:, i)`.
std::set<size_t> findCalledOnPieces(const Program &program);

} // namespace pragmeter::fortran
