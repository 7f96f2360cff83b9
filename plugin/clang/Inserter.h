// Rebuilds a function's body with the code that measures its sites.
#pragma once

#include "plugin/clang/RuntimeInterface.h"

namespace pragmeter {

/// `holdsResults` is for optimised builds; see sites/Results.cpp.
void insertProbes(clang::FunctionDecl &function, const std::vector<Site> &sites,
                  RuntimeInterface &runtime, bool holdsResults);

} // namespace pragmeter
