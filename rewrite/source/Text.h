// String tools for Fortran, which ignores letter case and, in fixed form, blanks.
#pragma once

#include "support/commands/Strings.h"

namespace pragmeter::fortran {

// Fortran's own tools are used side by side with the general ones.
using namespace support;

/// In lower case and with no blanks, which is how fixed form reads it.
inline std::string squeezed(std::string_view text) {
  std::string result = lower(text);
  std::erase_if(result, isBlank);
  return result;
}

/// As consume(), in any letter case; `prefix` is in lower case.
inline bool consumeWord(std::string_view &text, std::string_view prefix) {
  if (lower(text.substr(0, prefix.size())) != prefix)
    return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// The first of `characters` that is outside character literals.
inline size_t findUnquoted(std::string_view text, std::string_view characters) {
  char quote = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (quote)
      quote = text[i] == quote ? '\0' : quote;
    else if (isQuote(text[i]))
      quote = text[i];
    else if (characters.find(text[i]) != std::string_view::npos)
      return i;
  }
  return std::string_view::npos;
}

/// Whether an expression holds `name`, which is in lower case, as a whole word.
inline bool mentions(std::string_view expression, std::string_view name) {
  const std::string text = ' ' + lower(expression) + ' ';
  for (size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + 1))
    if (!isNameCharacter(text[at - 1]) && !isNameCharacter(text[at + name.size()]))
      return true;
  return false;
}

/// All that an expression mentions.
inline std::vector<std::string> wordsIn(std::string_view expression) {
  std::vector<std::string> words;
  for (auto start = expression.begin(); start != expression.end();) {
    const auto end = std::find_if_not(start, expression.end(), isNameCharacter);
    if (end != start)
      words.push_back(lower({start, end}));
    start = end + (end != expression.end());
  }
  return words;
}

} // namespace pragmeter::fortran
