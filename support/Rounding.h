#pragma once

#include <cstdint>

namespace pragmeter {

/// For values that are not negative. llround would bring libm into the runtime.
template <typename Whole = uint64_t> constexpr Whole rounded(double value) {
  return static_cast<Whole>(value + 0.5); // NOLINT(bugprone-incorrect-roundings)
}

/// Newton's method, as the runtime does without libm.
constexpr double rootOf(double square) {
  constexpr int steps = 80; // Each at least halves the error.
  double root = square + 1;
  for (int step = 0; step < steps && square > 0; ++step)
    root = (root + square / root) / 2;
  return square > 0 ? root : 0;
}

} // namespace pragmeter
