// Carries out one compiler command, with its directives measured.
#pragma once

#include "tools/cc/Toolchain.h"

namespace pragmeter {

/// A pattern may match the whole path, or any part of it that follows a `/`.
bool matchesAny(const Words &patterns, const std::string &file);

/// Sources that match one of the `unmeasured` patterns are compiled as they are. Returns the exit
/// status, unless the compiler takes this process's place.
int build(const Toolchain &toolchain, const CommandLine &line, const Words &unmeasured);

} // namespace pragmeter
