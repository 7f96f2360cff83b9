// Small string tools. They know ASCII only, whatever the locale.
#pragma once

#include "support/Matching.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pragmeter::support {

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

/// One part more than there are separators.
inline std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (size_t end; (end = text.find(separator)) != text.npos; text.remove_prefix(end + 1))
    parts.emplace_back(text.substr(0, end));
  parts.emplace_back(text);
  return parts;
}

inline std::string replaced(std::string_view text, char from, std::string_view to) {
  std::string result;
  for (size_t at; (at = text.find(from)) != text.npos; text.remove_prefix(at + 1))
    result.append(text.substr(0, at)).append(to);
  return result.append(text);
}

inline std::optional<unsigned> consumeNumber(std::string_view &text) {
  unsigned value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc())
    return std::nullopt;
  text.remove_prefix(end - text.data());
  return value;
}

/// The end of the C character or string literal whose opening quote is at `quote`.
inline size_t endOfCLiteral(std::string_view text, size_t quote) {
  size_t wordStart = quote;
  while (wordStart > 0 && isNameCharacter(text[wordStart - 1]))
    --wordStart;
  std::string_view prefix = text.substr(wordStart, quote - wordStart);
  bool separatesDigits = text[quote] == '\'' && !prefix.empty() &&
                         !isOneOf(prefix, {"L", "u", "U", "u8"}) &&
                         (isDigit(prefix[0]) || (wordStart > 0 && text[wordStart - 1] == '\''));
  if (separatesDigits)
    return quote + 1;
  const bool isRaw = text[quote] == '"' && isOneOf(prefix, {"R", "LR", "uR", "UR", "u8R"});
  if (const size_t open = isRaw ? text.find('(', quote) : text.npos; open != text.npos) {
    std::string closing = ")" + std::string(text.substr(quote + 1, open - quote - 1)) + '"';
    return std::min(text.find(closing, open), text.size() - closing.size()) + closing.size();
  }
  // A lone apostrophe, as in the text of an #error, reaches no further than its line.
  size_t at = quote + 1;
  for (; at < text.size() && text[at] != text[quote] && text[at] != '\n'; ++at)
    if (text[at] == '\\')
      at += text.substr(at + 1).starts_with("\r\n") ? 2 : 1;
  return at < text.size() && text[at] == text[quote] ? at + 1 : std::min(at, text.size());
}

} // namespace pragmeter::support
