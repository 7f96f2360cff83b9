// An integer as a sum of unknowns, each with a factor.
#pragma once

#include <cstdint>
#include <map>

namespace pragmeter::loops {

struct Form {
  using Unknown = unsigned;
  /// A factor may become a fraction as equations are solved. x86-64 has 64 bits of precision here.
  using Number = long double;
  static constexpr Unknown one = 0;

  std::map<Unknown, Number> terms;

  static Form of(Unknown unknown) { return {{{unknown, 1}}}; }
  static Form constant(int64_t value) { return Form().plus(of(one), Number(value)); }

  Form plus(const Form &other, Number factor = 1) const {
    Form sum = *this;
    for (const auto &[unknown, part] : other.terms)
      if ((sum.terms[unknown] += factor * part) == 0)
        sum.terms.erase(unknown);
    return sum;
  }
  Form minus(const Form &other) const { return plus(other, -1); }
  Form times(Number factor) const { return Form().plus(*this, factor); }

  Number factorOf(Unknown unknown) const {
    const auto found = terms.find(unknown);
    return found == terms.end() ? 0 : found->second;
  }
  bool isConstant() const { return terms.size() == terms.count(one); }

  bool operator==(const Form &) const = default;
  bool operator<(const Form &other) const { return terms < other.terms; }
};

} // namespace pragmeter::loops
