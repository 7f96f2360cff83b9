// Tells whether a file is the one that a program was built from. Stored profiles depend on it.
#pragma once

#include "support/StableHash.h"

namespace pragmeter {

/// Never 0, which stands for a digest that is not known.
constexpr uint64_t sourceDigest(std::string_view bytes) {
  const uint64_t hash = stableHash(bytes);
  return hash ? hash : 1;
}

} // namespace pragmeter
