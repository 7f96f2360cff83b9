// What the declarations of a program unit, and of its hosts, say.
#pragma once

#include "rewrite/fortran/Program.h"

#include <map>

namespace pragmeter::fortran {

struct Unit {
  const Unit *host = nullptr;
  size_t start = 0;
  size_t body = 0;     ///< The first executable statement or directive; else `bodyEnd`.
  size_t doubtful = 0; ///< From here to `body`, a statement may be of either part.
  size_t bodyEnd = 0;  ///< CONTAINS, or else END.
  std::string name;
  std::string qualifiedName; ///< `module::procedure`, in lower case.

  bool pure = false;
  bool device = false;
  bool staticLocals = false;
  bool implicitNone = false;
  /// Modules, associations or files that we cannot read may bring in names.
  bool hasUnseenNames = false;
  std::map<std::string, Variable> variables;
  std::vector<size_t> entries;
  std::map<Label, size_t> labelled;

  // The words of the declarations that say PARAMETER or VOLATILE.
  std::set<std::string> parameters, volatiles;
  bool saysPrivate = false;
  std::map<std::string, std::string> initialValues; ///< Squeezed.

  /// Looks in the hosts too. `name` is in lower case.
  const Variable *find(const std::string &name) const;
};

/// By the index of the unit's first statement.
using Units = std::map<size_t, Unit>;

/// Makes an action of each `a(i) = x` that is known to be no statement function.
void settleAssignments(Program &program);

Units findUnits(const Program &program);

/// The start of the innermost unit around a statement, or `nowhere`.
size_t unitAround(const Program &program, size_t statement);

} // namespace pragmeter::fortran
