// Small string tools. They know ASCII only, whatever the locale.
#pragma once

#include <algorithm>
#include <charconv>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace pragmeter::fortran {

inline bool isBlank(char c) { return c == ' ' || c == '\t' || c == '\f'; }
inline bool isDigit(char c) { return c >= '0' && c <= '9'; }
inline bool isQuote(char c) { return c == '\'' || c == '"'; }
inline char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
inline bool isLetter(char c) { return lower(c) >= 'a' && lower(c) <= 'z'; }
inline bool isNameCharacter(char c) { return isLetter(c) || isDigit(c) || c == '_' || c == '$'; }

inline std::string lower(std::string_view text) {
  std::string result(text);
  for (char &c : result)
    c = lower(c);
  return result;
}

/// In lower case and with no blanks, which is how fixed form reads it.
inline std::string squeezed(std::string_view text) {
  std::string result = lower(text);
  std::erase_if(result, isBlank);
  return result;
}

inline std::string_view trimLeft(std::string_view text) {
  while (!text.empty() && isBlank(text.front()))
    text.remove_prefix(1);
  return text;
}

inline std::string_view trimRight(std::string_view text) {
  while (!text.empty() && isBlank(text.back()))
    text.remove_suffix(1);
  return text;
}

inline bool isOneOf(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

/// Removes `prefix`, if `text` starts with it.
inline bool consume(std::string_view &text, std::string_view prefix) {
  if (!text.starts_with(prefix))
    return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// Likewise in any letter case; `prefix` is in lower case.
inline bool consumeWord(std::string_view &text, std::string_view prefix) {
  if (lower(text.substr(0, prefix.size())) != prefix)
    return false;
  text.remove_prefix(prefix.size());
  return true;
}

inline std::optional<unsigned> consumeNumber(std::string_view &text) {
  unsigned value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc())
    return std::nullopt;
  text.remove_prefix(end - text.data());
  return value;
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

} // namespace pragmeter::fortran
