// Statements that are loops by another name: array assignments, WHERE, FORALL, reductions and
// OpenMP's WORKSHARE.
#pragma once

#include "rewrite/fortran/Program.h"

namespace pragmeter::fortran {

/// A statement's squeezed code, taken apart.
struct Parts {
  explicit Parts(const Statement &statement);

  std::string condition; ///< Of an IF, with its parentheses.
  std::string action;    ///< The rest, without a construct's name.
  bool onlyJumps;
  /// The condition can be evaluated in front of the statement: no jump would pass that by.
  bool conditionDetaches;
  /// Both are empty unless the action is an assignment.
  std::string target, value;
};

struct ArrayLoop {
  bool isLong = false;
  std::optional<Covers> covers{}; ///< None if it cannot be told from the statement's other work.
  std::string counted{};          ///< As `Subject::counted`.
};

std::optional<ArrayLoop> arrayLoopOf(const Program &program, const Statement &statement);

} // namespace pragmeter::fortran
