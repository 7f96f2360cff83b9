// Makes any bytes safe to print, and fits them to a terminal's columns.
#pragma once

#include <string>
#include <string_view>

namespace pragmeter {

constexpr size_t reportColumns = 100;

/// Valid UTF-8, with control characters spelt out as in C.
std::string printable(std::string_view text);

// The rest take printable text.

size_t displayWidth(std::string_view text);

/// Cuts out the middle if need be, since similar names tend to differ at one end.
std::string shorten(std::string_view text, size_t columns);

/// Whole lines of at most reportColumns. The first starts with `lead`; the rest line up under it.
std::string wrap(std::string_view lead, std::string_view text);

} // namespace pragmeter
