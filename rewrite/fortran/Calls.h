// The Fortran that measures a region. runtime/fortran holds what it calls.
#pragma once

#include "rewrite/fortran/Edits.h"
#include "rewrite/fortran/Region.h"

namespace pragmeter::fortran {

/// No token is stored between a start and its stop: a local variable may be static, or shared by
/// threads. A stop names its site.
class Calls {
public:
  /// `entry` counts the region's `entries` from 1, and chooses the site that start() opens.
  Calls(const Program &program, const Region &region, size_t entry = 0);

  Code declarations() const;
  /// For an `add` directive, all that it does.
  Code start() const;
  Code countIteration() const;
  Code countElements() const;
  Code keepResults() const;
  Code stop() const;

  const std::string &conditionVariable() const { return condition; }
  std::string sharedClause() const { return "shared(" + site + ", " + described + ")"; }
  std::string reductionClause() const { return "reduction(+:" + count + ")"; }
  std::vector<std::string> privateClauses() const;

private:
  struct Local {
    std::string type, name, shape;
    bool perThread; ///< Static, so it is made threadprivate and never needs a clause.
  };

  Code code(const std::vector<std::string> &statements) const;
  std::vector<Local> locals() const;
  std::string description() const;
  std::string asReal(const std::string &expression) const;
  std::vector<std::string> evaluateWork() const;
  std::vector<std::string> countByFormula() const;
  std::vector<std::string> countByDryRun() const;
  bool counts() const { return region.counting.way != Counting::Way::None; }
  bool countIsStatic() const;

  const Program &program;
  const Region &region;
  const size_t entry;
  std::string site, described, count, temporary, work, condition, entered, measuring;
};

/// An interface block for those of the runtime's procedures that the edits of a unit call.
Code interfacesFor(const Program &program, const Unit &unit, const Edits &edits);

} // namespace pragmeter::fortran
