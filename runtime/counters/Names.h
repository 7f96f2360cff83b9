// PAPI and libpfm take the names of events in any letter case.
#pragma once

#include <algorithm>
#include <string_view>

namespace pragmeter {

constexpr char upperCased(char c) { return c >= 'a' && c <= 'z' ? char(c - ('a' - 'A')) : c; }

inline bool equalIgnoringCase(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right, {}, upperCased, upperCased);
}

inline bool containsIgnoringCase(std::string_view text, std::string_view part) {
  return !std::ranges::search(text, part, {}, upperCased, upperCased).empty();
}

/// A name such as perf::CYCLES may also be given without its prefix.
inline bool spellsEvent(std::string_view given, std::string_view name) {
  const size_t prefix = name.find("::");
  return equalIgnoringCase(given, name) ||
         (prefix != name.npos && equalIgnoringCase(given, name.substr(prefix + 2)));
}

} // namespace pragmeter
