// Names the array in each access, since without -g the code has only the access's position.
#pragma once

#include "plugin/llvm/Pass.h"

namespace clang {
class ASTContext;
}

namespace pragmeter {

work::NamesByPosition arrayNamesIn(clang::ASTContext &context);

} // namespace pragmeter
