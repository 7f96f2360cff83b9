// Tells whether a file is the one that a program was built from. Stored profiles depend on it.
#pragma once

#include <cstdint>
#include <string_view>

namespace pragmeter {

/// FNV-1a of the whole file. It is never 0, which stands for a digest that is not known.
constexpr uint64_t sourceDigest(std::string_view bytes) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes)
    hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return hash ? hash : 1;
}

} // namespace pragmeter
