// ccache in front of pragmeter-cc. It knows the command line and the sources, but not our
// variables, the filter, or which compiler we run.
#pragma once

#include "tools/cc/Toolchain.h"

#include <optional>

namespace pragmeter {

/// Nothing unless ccache gave the command and it needs a special answer. Else the exit status.
std::optional<int> serveCcache(const Toolchain &toolchain, const CommandLine &line,
                               const Words &unmeasured);

} // namespace pragmeter
