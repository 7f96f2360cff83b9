// `pragmeter run --preload`.
#pragma once

#include <string>
#include <vector>

namespace pragmeter {

/// Sets the environment so that the commands started from now on load the runtime. Throws
/// InputError.
void preloadRuntime(const std::vector<std::string> &command);

/// For a command that has left no profile: the cause and the remedy.
std::string whyPreloadingFailed(const std::vector<std::string> &command);

/// Whether the word names a compiled program that is no launcher, and so starts no job of its own.
bool namesPlainProgram(const std::string &word);

/// Adds to the user's LD_PRELOAD.
void preloadLibrary(const std::string &library);
bool canBePreloaded(const std::string &library);

} // namespace pragmeter
