// The functions of the C math library, by name.
#pragma once

#include <algorithm>
#include <string_view>

namespace pragmeter {

/// Those that cost tens of operations, under their names for `double`.
inline bool isCostlyMath(std::string_view name) {
  static constexpr std::string_view names[] = {
      "acos",   "acosh",     "asin", "asinh", "atan",  "atan2", "atanh", "cabs",   "carg",  "cbrt",
      "ccos",   "cexp",      "clog", "cos",   "cosh",  "cospi", "cpow",  "csin",   "csqrt", "ctan",
      "erf",    "erfc",      "exp",  "exp10", "exp2",  "expm1", "fmod",  "hypot",  "j0",    "j1",
      "jn",     "lgamma",    "log",  "log10", "log1p", "log2",  "pow",   "powi",   "rsqrt", "sin",
      "sincos", "remainder", "sinh", "sinpi", "tan",   "tanh",  "y0",    "tgamma", "y1",    "yn"};
  return std::find(std::begin(names), std::end(names), name) != std::end(names);
}

/// Those that only move or round a number, and so are no FLOP.
inline bool isTrivialMath(std::string_view name) {
  static constexpr std::string_view names[] = {
      "ceil",    "copysign", "fabs",   "floor", "fmax", "fmin",      "frexp", "ldexp",  "llrint",
      "llround", "lrint",    "lround", "modf",  "rint", "nearbyint", "round", "scalbn", "trunc"};
  return std::find(std::begin(names), std::end(names), name) != std::end(names);
}

inline bool isMath(std::string_view name) {
  return name == "sqrt" || name == "fma" || isCostlyMath(name) || isTrivialMath(name);
}

} // namespace pragmeter
