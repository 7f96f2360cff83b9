// A template in a precompiled header or module is instantiated by a compilation that never lexed
// its pragmas. They travel with it, as annotations on a typedef at the top of its body.
#pragma once

#include "sites/read/Pragmas.h"

namespace clang {
class FunctionDecl;
}

namespace pragmeter {

void storePragmas(clang::FunctionDecl &pattern, llvm::ArrayRef<Pragma *> pragmas);
void loadPragmas(const clang::FunctionDecl &pattern, Pragmas &pragmas);

} // namespace pragmeter
