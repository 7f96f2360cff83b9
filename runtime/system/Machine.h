// Which kind of machine this is, and where its ceilings are kept.
#pragma once

#include <string>

namespace pragmeter {

/// The processor's name and count.
std::string describeMachine();

/// Of this process; 0 if unknown. It opens no descriptor.
long livingThreads();

/// Pragmeter's directory in the user's cache; empty if there is no home.
std::string userCacheDirectory();
/// This kind of machine's file in that directory.
std::string cachedPeaksPath(const std::string &directory);

} // namespace pragmeter
