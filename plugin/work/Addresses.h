// Addresses as polynomials in the counters of loops.
//
// The compilers' own analyses must prove what they say, and so give up at an index that might wrap,
// or at a bound that a call might change. Advice needs only what is plain to the reader. This also
// leaves their caches as they are, on which code generation can depend.
#pragma once

#include "plugin/work/Polynomial.h"

#include <set>

namespace pragmeter::work {

using LoopId = const void *;

struct Unknown {
  enum class Role {
    Number,
    Pointer,
    FirstStride, ///< Of a Fortran array that need not be contiguous, and nearly always is.
    Extent       ///< Of a Fortran array, or the stride of a later dimension.
  };
  Role role = Role::Number;
  std::set<LoopId> variesIn = {};
  bool isCounter = false; ///< Of the one loop that it varies in.
  std::optional<Polynomial> loadedFrom = {};
};

/// Those of one function.
class Unknowns {
public:
  Polynomial add(Unknown unknown) {
    Polynomial alone;
    alone.add({unsigned(all.size())}, 1);
    all.push_back(std::move(unknown));
    return alone;
  }
  const Unknown &operator[](unsigned number) const { return all[number]; }
  void setRole(unsigned number, Unknown::Role role) { all[number].role = role; }

  /// The result of an operation that is no sum or product.
  Polynomial derived(const std::vector<Polynomial> &operands, Unknown::Role role = {}) {
    Unknown result{role};
    for (const Polynomial &operand : operands)
      for (const auto &term : operand.terms)
        for (const unsigned number : term.first)
          result.variesIn.insert(all[number].variesIn.begin(), all[number].variesIn.end());
    return add(std::move(result));
  }

  /// A minimum or maximum. An index that is kept within a bound is that index nearly always.
  Polynomial clamped(const Polynomial &one, const Polynomial &other, Unknown::Role role = {}) {
    if (hasCounter(one) == hasCounter(other))
      return derived({one, other}, role);
    return hasCounter(one) ? one : other;
  }

  /// One address is taken to hold one value throughout.
  Polynomial loaded(const Polynomial &address, Unknown::Role role) {
    const auto [known, isNew] = loads.try_emplace(address);
    if (isNew) {
      known->second = derived({address}, role);
      all.back().loadedFrom = address;
    }
    return known->second;
  }

  Polynomial counter(LoopId loop) {
    const auto [known, isNew] = counters.try_emplace(loop);
    if (isNew)
      known->second = add({Unknown::Role::Number, {loop}, true});
    return known->second;
  }

  bool varies(const Polynomial &value, LoopId loop) const {
    return value.hasUnknown([&](unsigned number) { return all[number].variesIn.count(loop); });
  }

  bool hasCounter(const Polynomial &value) const {
    return value.hasUnknown([&](unsigned number) { return all[number].isCounter; });
  }

  /// What one iteration adds to the value, if all add the same.
  std::optional<Polynomial> stepOf(const Polynomial &value, LoopId loop) const {
    Polynomial step;
    for (const auto &[product, coefficient] : value.terms) {
      Polynomial::Product rest;
      for (const unsigned number : product)
        if (!all[number].variesIn.count(loop))
          rest.push_back(number);
        else if (!all[number].isCounter)
          return std::nullopt;
      if (rest.size() + 1 < product.size())
        return std::nullopt;
      if (rest.size() < product.size())
        step.add(rest, coefficient);
    }
    return step;
  }

  /// The pointer to which the address adds an offset.
  std::optional<unsigned> baseOf(const Polynomial &address) const {
    for (const auto &[product, coefficient] : address.terms)
      if (product.size() == 1 && coefficient == 1 && all[product[0]].role == Unknown::Role::Pointer)
        return product[0];
    return std::nullopt;
  }

private:
  std::vector<Unknown> all;
  std::map<Polynomial, Polynomial> loads;
  std::map<LoopId, Polynomial> counters;
};

/// A compiler's pass says how its operations translate.
template <typename Value> class Addresses : public Unknowns {
public:
  virtual ~Addresses() = default;

  Polynomial of(Value value) {
    if (const auto found = known.find(value); found != known.end())
      return found->second;
    Polynomial result = ++depth > deepest ? opaque(value) : translate(value);
    --depth;
    if (result.terms.size() > mostTerms ||
        std::any_of(result.terms.begin(), result.terms.end(),
                    [](const auto &term) { return term.first.size() > mostFactors; }))
      result = derived({result});
    history.push_back(value);
    return known[value] = result;
  }

protected:
  virtual Polynomial translate(Value value) = 0;
  /// An unknown that varies in every loop around the value.
  virtual Polynomial opaque(Value value) = 0;

  /// Where the ways through a condition meet.
  Polynomial merged(Value variable, const std::vector<Value> &values) {
    // A cycle that is no loop ends here.
    Polynomial itself = known[variable] = opaque(variable);
    if (values.empty() || !std::all_of(values.begin(), values.end(),
                                       [&](Value value) { return of(value) == of(values[0]); }))
      return itself;
    return of(values[0]);
  }

  /// A variable that enters the loop as `first`, and goes round as `next`.
  Polynomial carried(Value variable, LoopId loop, Value first, Value next) {
    Polynomial itself = known[variable] = opaque(variable);
    const size_t before = history.size();
    // The optimiser carries a value round that it has to load again in each iteration.
    const bool isConstant = !varies(of(next), loop);
    const Polynomial step = isConstant ? 0 : of(next) - itself;
    if (varies(step, loop) || hasCounter(step))
      return itself;
    for (; history.size() > before; history.pop_back())
      if (const auto found = known.find(history.back());
          found != known.end() && varies(found->second, loop))
        known.erase(found);
    Polynomial start = of(isConstant ? next : first);
    // Where j starts at i, a[j][i] still has i as the index that is contiguous.
    if (step == 1 || step == -1)
      for (const auto &[product, coefficient] : std::map(start.terms))
        if (product.size() == 1 && (*this)[product[0]].isCounter &&
            (coefficient == 1 || coefficient == -1))
          start.terms.erase(product);
    return start + step * counter(loop);
  }

private:
  static constexpr size_t deepest = 64, mostTerms = 32, mostFactors = 6;

  std::map<Value, Polynomial> known;
  std::vector<Value> history;
  size_t depth = 0;
};

} // namespace pragmeter::work
