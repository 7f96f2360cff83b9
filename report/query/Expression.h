// Arithmetic over named figures: + - * / and parentheses.
#pragma once

#include "report/query/Scanner.h"

#include <optional>
#include <span>
#include <vector>

namespace pragmeter {

class Expression {
public:
  /// Reads as much as is an expression. Throws InputError.
  explicit Expression(Scanner &scanner);

  /// One for each use.
  const std::vector<Name> &names() const { return used; }
  bool isLoneName() const { return steps.size() == 1 && used.size() == 1; }

  /// `inputs` has a number for each of names(). Empty after a division by zero or an overflow.
  std::optional<Number> evaluate(std::span<const Number> inputs) const;

private:
  enum class Action { Constant, Input, Negate, Add, Subtract, Multiply, Divide };
  struct Step {
    Action action;
    Number constant = 0;
  };

  void readSum(Scanner &scanner, unsigned depth);
  void readProduct(Scanner &scanner, unsigned depth);
  void readFactor(Scanner &scanner, unsigned depth);

  std::vector<Step> steps; ///< In postfix order.
  std::vector<Name> used;
};

/// NAME=EXPRESSION, as --metric takes it.
struct Definition {
  explicit Definition(const std::string &text);

  Scanner source;
  Name name;
  Expression expression;
};

} // namespace pragmeter
