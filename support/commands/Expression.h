// Arithmetic over named values: + - * / and parentheses.
#pragma once

#include "support/commands/Scanner.h"

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace pragmeter {

/// As in C, a quotient of whole numbers is whole. Unlike there, 1e6 is whole.
struct Operand {
  Number value = 0;
  bool isWhole = false;
};

class Expression {
public:
  /// Gives the value of a name just read. It may read on, for a function's arguments.
  using Resolver = std::function<Operand(const std::string &name)>;

  /// Reads as much as is an expression. Throws InputError. Without `resolve`, names are inputs of
  /// evaluate(), no number is whole, and there is no %.
  explicit Expression(Scanner &scanner, Resolver resolve = nullptr);

  /// One for each use.
  const std::vector<Name> &names() const { return used; }
  bool isLoneName() const { return steps.size() == 1 && used.size() == 1; }

  /// `inputs` has a number for each of names(). Empty after a division by zero or an overflow.
  std::optional<Operand> evaluate(std::span<const Number> inputs = {}) const;

private:
  enum class Action { Constant, Input, Negate, Add, Subtract, Multiply, Divide, Remainder };
  struct Step {
    Action action;
    Operand constant = {};
  };

  void readSum(Scanner &scanner, unsigned depth);
  void readProduct(Scanner &scanner, unsigned depth);
  void readFactor(Scanner &scanner, unsigned depth);

  Resolver resolve;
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
