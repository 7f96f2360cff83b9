// Joins Fortran's lines, in free or fixed form, into statements.
#pragma once

#include "papi-wrap/migrate/SourceFile.h"
#include "papi-wrap/migrate/Tokens.h"

namespace pragmeter::migrate {

struct FortranStatement {
  enum class Kind {
    Code,
    Conditional, ///< After the sentinel !$, so only compiled with OpenMP.
    Parallel,    ///< After !$omp or !$acc, which are left out.
    Meter,
    Preprocessor,
  };
  Kind kind = Kind::Code;
  Joined joined;            ///< With its label.
  bool sharesLines = false; ///< With another statement, or with a directive in its middle.
};

std::vector<FortranStatement> joinFortranLines(const SourceFile &source, Comments &comments);

} // namespace pragmeter::migrate
