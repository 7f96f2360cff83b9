// Where the rest of Pragmeter is, wherever it was built, installed or moved.
#pragma once

#include <filesystem>

namespace pragmeter {

/// The directory that holds bin/pragmeter and pragmeter.cfg.
std::filesystem::path installPrefix();

} // namespace pragmeter
