// Joins and splits lines into statements, by the compiler's rules for the source form.
#pragma once

#include "rewrite/source/Lines.h"

namespace pragmeter::fortran {

using Label = unsigned;

struct SourceStatement {
  size_t firstLine = 0; ///< Index into the source's lines.
  size_t lastLine = 0;
  Label label = 0;
  std::string text; ///< On one line, with no label or comment.
  /// `text` with `?` for all but the letters and digits in its character and Hollerith constants.
  std::string code;
};

/// Comments, directives and INCLUDE lines are no statements.
std::vector<SourceStatement> splitStatements(std::span<const Line> lines, const Dialect &dialect);

} // namespace pragmeter::fortran
