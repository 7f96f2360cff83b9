// The command line that parses a file as its own build would.
#pragma once

#include "rewrite/flags/RealCompiler.h"

namespace pragmeter {

/// Keeps those of the flags that change how the code reads. `real` is null if it was not asked.
std::vector<std::string> parserCommand(const std::string &file,
                                       const std::vector<std::string> &given,
                                       const RealCompiler *real, bool isCuda);

} // namespace pragmeter
