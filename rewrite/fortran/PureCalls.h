// Calls of PURE procedures, which can hold no region and are measured from their callers.
#pragma once

#include "rewrite/fortran/Arrays.h"
#include "rewrite/fortran/Unit.h"
#include "rewrite/fortran/names/Expressions.h"

namespace pragmeter::fortran {

struct PureCall {
  std::string name; ///< Those of a statement's calls that are long, or else of all.
  bool isLong = false;
  bool isInvariant = false;            ///< It may give the same in each iteration of its loop.
  std::optional<Covers> covers{};      ///< None if it cannot be told from I/O or an impure call.
  std::vector<const Unit *> callees{}; ///< Those that are in this file.
};

class PureCalls {
public:
  PureCalls(const Program &program, const Units &units);

  std::optional<PureCall> in(size_t statement);

private:
  std::optional<PureCall> in(size_t statement, const Parts &parts);
  bool isLong(const Reference &call, size_t statement, bool isSubroutine);
  bool isLong(const Unit &unit);
  size_t loopAround(size_t statement) const;
  bool variesInLoop(std::string_view argument, size_t statement) const;
  bool isInvariant(const Reference &call, size_t statement) const;

  const Program &program;
  std::map<size_t, const Unit *> byHeader;
  std::map<const Unit *, bool> longUnits;
};

} // namespace pragmeter::fortran
