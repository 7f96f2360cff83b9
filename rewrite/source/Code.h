// Takes apart a statement's code once it is squeezed: in lower case, with no blanks, and with no
// punctuation inside its constants.
#pragma once

#include "rewrite/source/Text.h"

namespace pragmeter::fortran {

/// The first of `characters` that is outside parentheses and brackets.
inline size_t findOutside(std::string_view code, std::string_view characters) {
  int depth = 0;
  for (size_t at = 0; at < code.size(); ++at) {
    if (depth == 0 && characters.find(code[at]) != code.npos)
      return at;
    depth += (code[at] == '(' || code[at] == '[') - (code[at] == ')' || code[at] == ']');
  }
  return code.npos;
}

/// The items of a list. Empty code has none.
inline std::vector<std::string_view> itemsOf(std::string_view code, char separator = ',') {
  std::vector<std::string_view> items;
  for (size_t end = code.empty() ? code.npos : 0; end != code.npos; code.remove_prefix(end + 1)) {
    end = findOutside(code, {&separator, 1});
    items.push_back(code.substr(0, end));
  }
  return items;
}

/// Removes what stands in parentheses at the start, or in brackets, and returns the inside.
inline std::optional<std::string_view> consumeGroup(std::string_view &code, char open = '(') {
  const size_t length = code.starts_with(open) ? findOutside(code.substr(1), ")]") : code.npos;
  if (length == code.npos)
    return std::nullopt;
  const std::string_view inside = code.substr(1, length);
  code.remove_prefix(length + 2);
  return inside;
}

/// Empty if the code starts with no name.
inline std::string_view consumeName(std::string_view &code) {
  const auto end = code.empty() || isDigit(code.front())
                       ? code.begin()
                       : std::ranges::find_if_not(code, isNameCharacter);
  const std::string_view name(code.begin(), end);
  code.remove_prefix(name.size());
  return name;
}

/// The first of `words` that the code starts with, which is removed; else empty.
inline std::string_view consumeAny(std::string_view &code,
                                   std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words)
    if (consume(code, word))
      return word;
  return {};
}

inline bool isName(std::string_view code) { return !consumeName(code).empty() && code.empty(); }

} // namespace pragmeter::fortran
