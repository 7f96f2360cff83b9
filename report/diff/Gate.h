// A condition of --fail-if. docs/diff.md has the grammar.
#pragma once

#include "support/commands/Expression.h"

namespace pragmeter {

struct Gate {
  /// Throws InputError.
  explicit Gate(const std::string &text);

  enum class Kind { Level, Change, PercentChange, Appeared, Vanished };
  enum class Relation { Above, AtLeast, Below, AtMost, Unequal };

  bool isOnChange() const { return kind == Kind::Change || kind == Kind::PercentChange; }
  /// A level takes no account of `before`.
  bool holds(Number before, Number after) const;

  Scanner source;
  Kind kind = Kind::Level;
  std::optional<Expression> expression; ///< Empty for Appeared and Vanished.
  std::string subject;                  ///< The expression, as written.
  Relation relation = Relation::Above;
  Number limit = 0;
  std::string regions; ///< A pattern; empty for all.
};

} // namespace pragmeter
