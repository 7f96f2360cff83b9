// The catalogue's figures and the user's own, by name, for columns, expressions and gates.
#pragma once

#include "report/figures/Catalogue.h"
#include "support/commands/Expression.h"

#include <deque>
#include <functional>

namespace pragmeter {

struct Value {
  std::optional<Number> number; ///< Empty if not measured.
  bool isEstimate = false;
  bool isLowerBound = false;
};

struct Figure {
  std::string name;
  Quantity quantity;
  Noise noise;
  std::function<Value(const Region &)> of;
  bool addsUp = false; ///< It is the region's own part plus the figures of those inside it.
};

/// The figures of one report, which must outlive it. References to them stay valid.
class Figures {
public:
  explicit Figures(const Report &report);
  Figures(const Figures &) = delete;

  /// Adds those of `other` that this lacks, as not measured.
  void adopt(const Figures &other);

  // These throw InputError, which points into the text.
  const Figure &define(const Definition &definition);
  Figure compile(std::string name, const Expression &expression, const Scanner &source) const;
  const Figure &require(const Name &name, const Scanner &source) const;
  /// Names with commas between them.
  std::vector<const Figure *> requireAll(const std::string &option, const std::string &list) const;

  const Figure *find(std::string_view name) const;
  const std::deque<Figure> &all() const { return figures; }

private:
  std::deque<Figure> figures;
};

/// As tables show it: rounded, with its unit, and "~", ">" or "-".
std::string showValue(const Value &value, Quantity quantity);
/// For programs: whole numbers in full, and others to 12 digits.
std::string spellNumber(Number number);

} // namespace pragmeter
