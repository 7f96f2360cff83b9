// Clause expressions must be parsed in the scope that they are evaluated in, captured by lambdas
// and OpenMP constructs, and instantiated with templates. A carrier gets all that from Clang: it
// is dead code, `0 && ((double)(flops), (double)(bytes))`, slipped into the token stream.
#pragma once

#include "sites/read/Neighbours.h"
#include "sites/read/Pragmas.h"
#include "sites/read/Tokens.h"

namespace pragmeter {

/// Pushes the carrier of `expressions` in front of the next statement, or into the next body.
void injectCarrier(clang::Preprocessor &preprocessor, Pragmas &pragmas, Pragma &pragma,
                   const std::vector<Tokens> &expressions, Preceding &preceding);

/// Keeps the carrier's own tokens from causing warnings; those from `resume` on still do.
void silenceCarrier(clang::DiagnosticsEngine &diagnostics, const Pragma &pragma,
                    clang::SourceLocation resume);

} // namespace pragmeter
