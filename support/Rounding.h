#pragma once

#include <cstdint>

namespace pragmeter {

/// For values that are not negative. llround would bring libm into the runtime.
template <typename Whole = uint64_t> constexpr Whole rounded(double value) {
  return static_cast<Whole>(value + 0.5); // NOLINT(bugprone-incorrect-roundings)
}

} // namespace pragmeter
