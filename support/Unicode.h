// As much Unicode as reports need. wcwidth would depend on the measured program's locale.
#pragma once

#include <string_view>

namespace pragmeter {

struct Character {
  char32_t code;
  std::string_view bytes; ///< Always valid UTF-8.
};

/// Removes the first character of `text`, which is not empty. A stray byte comes back as U+FFFD.
Character takeCharacter(std::string_view &text);

/// Whether a terminal would obey it rather than show it, as with escape or a change of direction.
bool isControl(char32_t code);

/// The terminal columns it takes: 0, 1 or 2.
unsigned columnsOf(char32_t code);

} // namespace pragmeter
