// Whole files. The runtime has functions of these names, so these have a namespace of their own.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pragmeter::support {

std::optional<std::string> readFile(const std::string &path);

/// Both are for temporary files, and throw on failure.
void writeFile(const std::string &path, std::string_view text);
void appendToFile(const std::string &path, std::string_view text);

} // namespace pragmeter::support
