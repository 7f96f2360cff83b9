// Patterns with `*`, `?` and `\`. Brackets are plain, as in operator[], and no locale is involved.
#pragma once

#include <string_view>

namespace pragmeter {

constexpr bool globMatches(std::string_view pattern, std::string_view text, bool ignoresCase) {
  const auto folded = [&](char letter) {
    return ignoresCase && letter >= 'A' && letter <= 'Z' ? char(letter + 'a' - 'A') : letter;
  };
  size_t at = 0, afterStar = std::string_view::npos, starEnd = 0;
  for (size_t read = 0; read < text.size();) {
    const bool escapes = at + 1 < pattern.size() && pattern[at] == '\\';
    if (at < pattern.size() && pattern[at] == '*') {
      afterStar = ++at;
      starEnd = read;
    } else if (at < pattern.size() &&
               (pattern[at] == '?' || folded(pattern[at + escapes]) == folded(text[read]))) {
      at += 1 + escapes;
      ++read;
    } else if (afterStar != std::string_view::npos) {
      at = afterStar;
      read = ++starEnd;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', at) == std::string_view::npos;
}

} // namespace pragmeter
