// Colour for tables, added to the finished text so that it never shifts a column.
#pragma once

#include <string_view>

namespace pragmeter {

/// To stdout; in colour if that is a terminal, unless NO_COLOR is set or TERM is "dumb".
void printForPeople(std::string_view text);

} // namespace pragmeter
