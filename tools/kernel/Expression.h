// The arithmetic of options such as --size 'u=pad(n)*5'.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace pragmeter::kernel {

/// As in C, a quotient of whole numbers is whole. Unlike there, 1e6 is whole.
struct Number {
  long double value = 0;
  bool isWhole = true;
};

struct Scope {
  std::function<Number(const std::string &name)> variable;
  std::function<Number(const std::string &array)> leadingDimension;
  unsigned width; ///< What pad() rounds up to.
};

/// The cause alone; whoever catches it knows the option.
struct BadValue {
  std::string cause;
};

/// Throws BadValue.
Number evaluate(std::string_view text, const Scope &scope);

std::vector<std::string> split(std::string_view text, char separator);

} // namespace pragmeter::kernel
