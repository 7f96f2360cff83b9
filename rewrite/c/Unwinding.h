// A region's cleanup may be all that gives a C++ function an unwinding table, and g++ ties each
// table to C++'s personality routine. That needs the C++ library at the link, and ends the program
// if a thread is cancelled between two calls. plugin/llvm/Linkage.cpp is the plugin's counterpart.
#pragma once

#include "rewrite/flags/RealCompiler.h"

namespace clang {
class ASTContext;
}

namespace pragmeter {

/// Whether the compiler is g++ with exceptions on, and leaves its tables to the assembler.
bool takesOwnPersonality(const RealCompiler &compiler);

/// With -flto and no optimisation, g++ shows the linker a strong reference to C++'s routine. If
/// only weak ones were left in the end, the linker would drop the library and then miss it.
bool needsStrongPersonality(const RealCompiler &compiler, std::string_view build);

/// Defines a personality routine that has neither fault, and `__pragmeter_unwinds()`, which gives
/// it to the function that calls it.
std::string personalityPrelude();

/// Makes the reference to C++'s routine weak, unless the user's own code needs it.
std::string weakPersonality(clang::ASTContext &context);

} // namespace pragmeter
