// The changes to each statement, and the file that results.
#pragma once

#include "rewrite/fortran/Program.h"

#include <map>

namespace pragmeter::fortran {

/// A statement of ours. If it starts with `!`, it is a directive, and fits on a line.
struct NewStatement {
  std::string text;
  size_t line = 0; ///< The source line that messages and debuggers are to give for it.
  Label label = 0;
};
using Code = std::vector<NewStatement>;

inline void append(Code &code, const Code &more) {
  code.insert(code.end(), more.begin(), more.end());
}

/// The members are in the order in which they are printed.
struct Edit {
  Code prologue;               ///< Runs only if control falls through from above.
  std::vector<Label> landings; ///< New labels, for jumps to what follows.
  Code before;
  std::optional<Label> label; ///< Replaces the statement's; 0 removes it.
  std::optional<std::string> text;
  std::vector<std::string> clauses; ///< Added to an OpenMP directive.
  Code after;
};

/// By the statement's index.
using Edits = std::map<size_t, Edit>;

std::string print(const Program &program, Edits edits);

} // namespace pragmeter::fortran
