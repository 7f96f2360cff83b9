// Turns Clang's types into the numbers that they are made of.
#pragma once

#include "tools/kernel/Signature.h"

namespace clang {
class FunctionDecl;
}

namespace pragmeter::kernel {

/// Adds a problem for each parameter that no data can be made up for.
std::vector<Parameter> parametersOf(const clang::FunctionDecl &function,
                                    std::vector<std::string> &problems);

} // namespace pragmeter::kernel
