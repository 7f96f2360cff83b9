// The plugin that counts work in GCC. Each build of GCC needs its own, which is made when it is
// first wanted, and kept in the user's cache.
#pragma once

#include "support/commands/Process.h"

#include <filesystem>
#include <optional>

namespace pragmeter {

/// Its path, for the GCC that `compiler` runs. If there can be none, says why, once in a build.
std::optional<std::string> gccPluginFor(const Words &compiler, unsigned major,
                                        const std::filesystem::path &prefix);

} // namespace pragmeter
