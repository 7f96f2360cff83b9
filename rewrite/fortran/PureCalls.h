// Calls of PURE procedures, which can hold no region and are measured from their callers.
#pragma once

#include "rewrite/fortran/CallSites.h"
#include "rewrite/fortran/Unit.h"

namespace pragmeter::fortran {

struct PureCall {
  std::string name{}; ///< Those of a statement's calls that are long, or else of all.
  bool isLong = false;
  const char *doubt = nullptr;
  std::optional<Covers> covers{};      ///< None if it cannot be told from I/O or an impure call.
  std::vector<const Unit *> callees{}; ///< Those that are in this file.
};

class PureCalls {
public:
  PureCalls(const Program &program, const Units &units);

  std::optional<PureCall> in(size_t statement);

private:
  std::optional<PureCall> in(size_t statement, const Parts &parts);
  bool isLong(const CallSite &call);
  bool isLong(const Unit &unit);
  const char *doubtOf(const CallSite &call, bool isLongCall) const;

  const Program &program;
  std::map<size_t, const Unit *> byHeader;
  std::map<const Unit *, bool> longUnits;
};

} // namespace pragmeter::fortran
