// How far a figure moved between two sets of runs, and how sure that is. docs/diff.md has the
// method.
#pragma once

#include "support/commands/Scanner.h"

#include <optional>
#include <vector>

namespace pragmeter {

/// The chance of calling a change significant where there is none.
constexpr double significanceLevel = 0.01;

struct Shift {
  /// Typical values of each side.
  Number before = 0;
  Number after = 0;
  /// Where `after` truly lies, taking `before` as given.
  struct Interval {
    Number low, high;
  };
  std::optional<Interval> interval; ///< Empty unless each side has two runs or more.

  bool isSignificant() const {
    return interval ? interval->low > before || interval->high < before : after != before;
  }
};

/// Neither side is empty. The interval misses the truth with a chance of at most `risk`.
Shift shiftBetween(std::vector<Number> before, std::vector<Number> after, double risk);

/// The t that Student's distribution exceeds, either way, with a chance of `risk`.
double criticalT(double freedom, double risk);

} // namespace pragmeter
