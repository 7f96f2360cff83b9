// What Clang reads in place of the user's files, so that it sees what the real compiler saw.
#pragma once

#include "rewrite/flags/RealCompiler.h"

namespace pragmeter {

/// By file, for those that differ: in UTF-8, and with the real compiler's branches of #if.
std::map<std::string, std::string> respellForClang(const RealCompiler &real,
                                                   const std::vector<std::string> &flags);

} // namespace pragmeter
