#pragma once

#include <cstdint>
#include <string_view>

namespace pragmeter {

/// FNV-1a. Unlike std::hash, it is the same in every process and release.
constexpr uint64_t stableHash(std::string_view text, uint64_t hash = 0xcbf29ce484222325) {
  for (const char character : text)
    hash = (hash ^ static_cast<unsigned char>(character)) * 0x100000001b3;
  return hash;
}

} // namespace pragmeter
