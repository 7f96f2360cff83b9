#include "report/query/Expression.h"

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

Expression::Expression(Scanner &scanner) { readSum(scanner, 0); }

void Expression::readSum(Scanner &scanner, unsigned depth) {
  readProduct(scanner, depth);
  for (bool adds = false; (adds = scanner.take("+")) || scanner.take("-");) {
    readProduct(scanner, depth);
    steps.push_back({adds ? Action::Add : Action::Subtract});
  }
}

void Expression::readProduct(Scanner &scanner, unsigned depth) {
  readFactor(scanner, depth);
  for (bool multiplies = false; (multiplies = scanner.take("*")) || scanner.take("/");) {
    readFactor(scanner, depth);
    steps.push_back({multiplies ? Action::Multiply : Action::Divide});
  }
}

void Expression::readFactor(Scanner &scanner, unsigned depth) {
  constexpr unsigned deepest = 100;
  if (depth > deepest)
    scanner.fail("this is nested too deeply; name a part of it with --metric");
  if (scanner.take("-")) {
    readFactor(scanner, depth + 1);
    steps.push_back({Action::Negate});
  } else if (scanner.take("(")) {
    readSum(scanner, depth + 1);
    if (!scanner.take(")"))
      scanner.fail("expected an operator or ')'");
  } else if (scanner.atNumber()) {
    steps.push_back({Action::Constant, scanner.takeNumber()});
  } else if (scanner.atName()) {
    used.push_back(scanner.takeName());
    steps.push_back({Action::Input});
  } else {
    scanner.fail("expected a metric, a number or '('");
  }
}

std::optional<Number> Expression::evaluate(std::span<const Number> inputs) const {
  std::vector<Number> stack;
  auto input = inputs.begin();
  for (const auto &[action, constant] : steps) {
    if (action == Action::Constant || action == Action::Input) {
      stack.push_back(action == Action::Input ? *input++ : constant);
    } else if (action == Action::Negate) {
      stack.back() = -stack.back();
    } else {
      const Number right = stack.back();
      stack.pop_back();
      Number &left = stack.back();
      if (action == Action::Divide && right == 0)
        return std::nullopt;
      left = action == Action::Add        ? left + right
             : action == Action::Subtract ? left - right
             : action == Action::Multiply ? left * right
                                          : left / right;
    }
    if (!std::isfinite(static_cast<double>(stack.back())))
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
