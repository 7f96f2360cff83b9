#include "report/diff/Gate.h"

#include <cmath>

namespace pragmeter {
namespace {

Gate::Relation readRelation(Scanner &scanner) {
  using enum Gate::Relation;
  constexpr std::pair<std::string_view, Gate::Relation> relations[] = {
      {">=", AtLeast}, {">", Above}, {"<=", AtMost}, {"<", Below}, {"!=", Unequal}};
  for (const auto &[symbol, relation] : relations)
    if (scanner.take(symbol))
      return relation;
  scanner.fail("expected one of > >= < <= != and a limit, as in 'flops>+1%'; "
               "in a shell, put the gate in quotes");
}

void readLimit(Gate &gate) {
  Scanner &scanner = gate.source;
  const size_t start = scanner.offset();
  const bool falls = scanner.take("-");
  const bool isSigned = falls || scanner.take("+");
  gate.limit = (falls ? -1 : 1) * scanner.takeNumber();
  const bool isPercent = scanner.take("%");
  if (isPercent && !isSigned && gate.limit != 0)
    scanner.failAt(start,
                   "a change needs its sign, as in +5% or -5%; a level has no %, as in 0.05");
  gate.kind = isPercent  ? Gate::Kind::PercentChange
              : isSigned ? Gate::Kind::Change
                         : Gate::Kind::Level;
}

} // namespace

Gate::Gate(const std::string &text) : source("--fail-if", text) {
  if (source.takeWord("appeared")) {
    kind = Kind::Appeared;
  } else if (source.takeWord("vanished")) {
    kind = Kind::Vanished;
  } else {
    const size_t start = source.offset();
    expression.emplace(source);
    subject = source.since(start);
    relation = readRelation(source);
    readLimit(*this);
  }
  if (source.atEnd())
    return;
  if (!source.takeWord("in"))
    source.fail("expected 'in REGION', or the end; a limit has no unit but %");
  regions = source.takeRest();
  if (regions.empty())
    source.fail("expected a region's name or path, which may hold * and ?");
}

bool Gate::holds(Number before, Number after) const {
  // With no division, a count that is just at its limit is not rounded over it.
  const bool isPercent = kind == Kind::PercentChange;
  const Number left = (isOnChange() ? after - before : after) * (isPercent ? 100 : 1);
  Number right = limit;
  if (isPercent && (before != 0 || after != 0))
    right *= std::abs(before);
  switch (relation) {
  case Relation::Above:
    return left > right;
  case Relation::AtLeast:
    return left >= right;
  case Relation::Below:
    return left < right;
  case Relation::AtMost:
    return left <= right;
  case Relation::Unequal:
    break;
  }
  return left != right;
}

} // namespace pragmeter
