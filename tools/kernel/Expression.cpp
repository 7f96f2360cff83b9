#include "tools/kernel/Expression.h"

#include <cmath>
#include <cstdlib>

namespace pragmeter::kernel {
namespace {

class Parser {
public:
  Parser(std::string_view text, const Scope &scope) : rest(text), scope(scope) {}

  Number all() {
    const Number result = sum();
    if (peek())
      throw unexpected("an operator");
    if (!std::isfinite(result.value))
      throw BadValue{"that is too large"};
    return result;
  }

private:
  char peek() {
    while (rest.starts_with(' '))
      rest.remove_prefix(1);
    return rest.empty() ? '\0' : rest.front();
  }

  bool take(char wanted) {
    if (peek() != wanted)
      return false;
    rest.remove_prefix(1);
    return true;
  }

  BadValue unexpected(const std::string &wanted) const {
    return {"expected " + wanted +
            (rest.empty() ? " at the end" : " at '" + std::string(rest) + "'")};
  }

  Number closed(Number inside) {
    if (!take(')'))
      throw unexpected("')'");
    return inside;
  }

  Number sum() {
    Number left = product();
    for (char sign = peek(); take('+') || take('-'); sign = peek()) {
      const Number right = product();
      left = {left.value + (sign == '+' ? right.value : -right.value),
              left.isWhole && right.isWhole};
    }
    return left;
  }

  Number product() {
    Number left = operand();
    for (char sign = peek(); take('*') || take('/') || take('%'); sign = peek()) {
      const Number right = operand();
      if (sign != '*' && right.value == 0)
        throw BadValue{"that divides by zero"};
      left.isWhole &= right.isWhole;
      left.value = sign == '*'    ? left.value * right.value
                   : sign == '%'  ? std::fmod(left.value, right.value)
                   : left.isWhole ? std::trunc(left.value / right.value)
                                  : left.value / right.value;
    }
    return left;
  }

  Number operand() {
    if (take('-')) {
      const Number inside = operand();
      return {0 - inside.value, inside.isWhole};
    }
    if (take('('))
      return closed(sum());
    if (std::isdigit(static_cast<unsigned char>(peek())) || peek() == '.')
      return literal();
    const std::string word = name();
    if (!take('('))
      return scope.variable(word);
    if (word == "ld")
      return closed(scope.leadingDimension(name()));
    if (word != "pad")
      throw BadValue{"there is no function " + word + "(), only pad() and ld()"};
    return {std::ceil(closed(sum()).value / scope.width) * scope.width};
  }

  Number literal() {
    const std::string text(rest);
    char *end = nullptr;
    const long double value = std::strtold(text.c_str(), &end);
    const size_t length = end - text.c_str();
    if (!length)
      throw unexpected("a number");
    rest.remove_prefix(length);
    return {value, value == std::trunc(value) && text.find('.') >= length};
  }

  std::string name() {
    std::string word;
    for (peek(); !rest.empty(); rest.remove_prefix(1)) {
      if (!std::isalnum(static_cast<unsigned char>(rest[0])) && rest[0] != '_' && rest[0] != '.')
        break;
      word += rest[0];
    }
    if (word.empty())
      throw unexpected("a number or a name");
    return word;
  }

  std::string_view rest;
  const Scope &scope;
};

} // namespace

Number evaluate(std::string_view text, const Scope &scope) { return Parser(text, scope).all(); }

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char letter : text) {
    if (letter == separator)
      parts.emplace_back();
    else
      parts.back() += letter;
  }
  return parts;
}

} // namespace pragmeter::kernel
