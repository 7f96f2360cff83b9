// gcc passes over an OpenMP directive that it does not know. Clang may know it, and read the code
// another way for it, or crash in what it has only begun to support. So such a directive reaches
// Clang as an error, and the Mender puts in what its words say.
#pragma once

#include <clang/Lex/Preprocessor.h>

namespace pragmeter {

/// `hidesAll` does that to each directive in the user's files that makes a statement.
void screenOpenMP(clang::Preprocessor &preprocessor, bool hidesAll);

} // namespace pragmeter
