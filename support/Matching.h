// Tests of a text against a few others. In C++17, since the GCC plugin uses them.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace pragmeter::support {

using Choices = std::initializer_list<std::string_view>;

inline bool isOneOf(std::string_view text, Choices choices) {
  return std::find(choices.begin(), choices.end(), text) != choices.end();
}

/// Removes `prefix`, if `text` starts with it.
inline bool consume(std::string_view &text, std::string_view prefix) {
  if (text.substr(0, prefix.size()) != prefix)
    return false;
  text.remove_prefix(prefix.size());
  return true;
}

inline bool startsWithAny(std::string_view text, Choices starts) {
  return std::any_of(starts.begin(), starts.end(),
                     [&](std::string_view start) { return consume(text, start); });
}

inline bool containsAny(std::string_view text, Choices parts) {
  return std::any_of(parts.begin(), parts.end(), [&](std::string_view part) {
    return text.find(part) != std::string_view::npos;
  });
}

} // namespace pragmeter::support
