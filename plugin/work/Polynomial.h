// A sum of products of numbered unknowns. Its coefficients wrap around, as addresses do.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace pragmeter::work {

struct Polynomial {
  using Product = std::vector<unsigned>; ///< Sorted. The constant term has an empty one.

  std::map<Product, int64_t> terms; ///< None is 0.

  Polynomial(int64_t constant = 0) { add({}, constant); }

  void add(const Product &product, uint64_t coefficient) {
    if (int64_t &sum = terms[product]; !(sum = int64_t(sum + coefficient)))
      terms.erase(product);
  }

  int64_t constantTerm() const { return terms.count({}) ? terms.at({}) : 0; }
  std::optional<int64_t> constant() const {
    return terms.size() == terms.count({}) ? std::optional(constantTerm()) : std::nullopt;
  }

  template <typename Test> bool hasUnknown(Test test) const {
    return std::any_of(terms.begin(), terms.end(), [&](const auto &term) {
      return std::any_of(term.first.begin(), term.first.end(), test);
    });
  }

  /// Nothing, unless it divides every coefficient.
  std::optional<Polynomial> over(int64_t divisor) const {
    Polynomial quotient = *this;
    for (auto &[product, coefficient] : quotient.terms) {
      if (divisor <= 0 || coefficient % divisor)
        return std::nullopt;
      coefficient /= divisor;
    }
    return quotient;
  }

  friend Polynomial operator+(Polynomial left, const Polynomial &right) {
    for (const auto &[product, coefficient] : right.terms)
      left.add(product, coefficient);
    return left;
  }
  friend Polynomial operator*(const Polynomial &left, const Polynomial &right) {
    Polynomial result;
    for (const auto &[these, first] : left.terms)
      for (const auto &[those, second] : right.terms) {
        Product product(these.size() + those.size());
        std::merge(these.begin(), these.end(), those.begin(), those.end(), product.begin());
        result.add(product, uint64_t(first) * uint64_t(second));
      }
    return result;
  }
  friend Polynomial operator-(const Polynomial &left, const Polynomial &right) {
    return left + right * -1;
  }
  bool operator==(const Polynomial &other) const { return terms == other.terms; }
  bool operator<(const Polynomial &other) const { return terms < other.terms; }
};

} // namespace pragmeter::work
