#include "support/commands/Expression.h"

#include <cmath>

namespace pragmeter {
namespace {

Name readDefinedName(Scanner &scanner) {
  constexpr const char *form = "expected NAME=EXPRESSION, as in ipc=PAPI_TOT_INS/PAPI_TOT_CYC";
  if (!scanner.atName())
    scanner.fail(form);
  Name name = scanner.takeName();
  if (name.text.empty() || !scanner.take("="))
    scanner.fail(form);
  return name;
}

} // namespace

Expression::Expression(Scanner &scanner, Resolver resolve) : resolve(std::move(resolve)) {
  readSum(scanner, 0);
}

void Expression::readSum(Scanner &scanner, unsigned depth) {
  readProduct(scanner, depth);
  for (char sign = 0; (sign = scanner.takeOneOf("+-"));) {
    readProduct(scanner, depth);
    steps.push_back({sign == '+' ? Action::Add : Action::Subtract});
  }
}

void Expression::readProduct(Scanner &scanner, unsigned depth) {
  readFactor(scanner, depth);
  for (char sign = 0; (sign = scanner.takeOneOf(resolve ? "*/%" : "*/"));) {
    readFactor(scanner, depth);
    steps.push_back({sign == '*'   ? Action::Multiply
                     : sign == '/' ? Action::Divide
                                   : Action::Remainder});
  }
}

void Expression::readFactor(Scanner &scanner, unsigned depth) {
  constexpr unsigned deepest = 100;
  if (depth > deepest)
    scanner.fail("this is nested too deeply; name a part of it");
  if (scanner.take("-")) {
    readFactor(scanner, depth + 1);
    steps.push_back({Action::Negate});
  } else if (scanner.take("(")) {
    readSum(scanner, depth + 1);
    if (!scanner.take(")"))
      scanner.fail("expected an operator or ')'");
  } else if (scanner.atNumber()) {
    const size_t start = scanner.offset();
    const Number value = scanner.takeNumber();
    const bool isWhole =
        value == std::trunc(value) && scanner.since(start).find('.') == std::string::npos;
    steps.push_back({Action::Constant, {value, resolve && isWhole}});
  } else if (scanner.atName() && resolve) {
    steps.push_back({Action::Constant, resolve(scanner.takeName().text)});
  } else if (scanner.atName()) {
    used.push_back(scanner.takeName());
    steps.push_back({Action::Input});
  } else {
    scanner.fail(resolve ? "expected a number or a name" : "expected a metric, a number or '('");
  }
}

std::optional<Operand> Expression::evaluate(std::span<const Number> inputs) const {
  std::vector<Operand> stack;
  auto input = inputs.begin();
  for (const auto &[action, constant] : steps) {
    if (action == Action::Constant || action == Action::Input) {
      stack.push_back(action == Action::Input ? Operand{*input++} : constant);
    } else if (action == Action::Negate) {
      stack.back().value = 0 - stack.back().value;
    } else {
      const Operand right = stack.back();
      stack.pop_back();
      auto &[left, isWhole] = stack.back();
      isWhole &= right.isWhole;
      left = action == Action::Add         ? left + right.value
             : action == Action::Subtract  ? left - right.value
             : action == Action::Multiply  ? left * right.value
             : action == Action::Remainder ? std::fmod(left, right.value)
             : isWhole                     ? std::trunc(left / right.value)
                                           : left / right.value;
    }
    if (!std::isfinite(static_cast<double>(stack.back().value)))
      return std::nullopt;
  }
  return stack.back();
}

Definition::Definition(const std::string &text)
    : source("--metric", text), name(readDefinedName(source)), expression(source) {
  if (!source.atEnd())
    source.fail("expected one of + - * /, or the end");
}

} // namespace pragmeter
