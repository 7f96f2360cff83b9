// The links to pragmeter-cc that the module pragmeter-auto puts on the PATH under compilers' names.
#pragma once

#include <string>

namespace pragmeter {

bool hasWrapper(const std::string &compiler);

/// So that what we run, and what that runs in turn, finds the real compilers. A directory in which
/// the user has linked `ownName` to this program goes too.
void dropWrappersFromPath(const std::string &ownName = {});

} // namespace pragmeter
