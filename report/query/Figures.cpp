#include "report/query/Figures.h"

#include "support/Units.h"

#include <cmath>
#include <cstdio>

namespace pragmeter {
namespace {

Value exported(const FigureEntry &entry, const Amount &amount) {
  Value value{amount.number, amount.isEstimate, amount.isLowerBound};
  if (amount.number && entry.quantity == Quantity::Duration)
    value.number = *amount.number / 1e9;
  else if (amount.whole)
    value.number = Number(*amount.whole);
  return value;
}

} // namespace

Figures::Figures(const Report &report) {
  const Catalogue catalogue(report);
  for (const FigureEntry &entry : catalogue.all())
    figures.push_back(
        {entry.name, entry.quantity, entry.noise,
         [&report, entry](const Region &r) { return exported(entry, entry({report, r})); },
         entry.addsUp});
}

void Figures::adopt(const Figures &other) {
  for (const Figure &figure : other.figures)
    if (!find(figure.name))
      figures.push_back(
          {figure.name, figure.quantity, figure.noise, [](const Region &) { return Value{}; }});
}

const Figure *Figures::find(std::string_view name) const {
  const auto found = std::ranges::find(figures, name, &Figure::name);
  return found == figures.end() ? nullptr : &*found;
}

const Figure &Figures::require(const Name &name, const Scanner &source) const {
  if (const Figure *figure = find(name.text))
    return *figure;
  std::string known;
  for (const Figure &figure : figures)
    known += (known.empty() ? "" : ", ") + figure.name;
  source.failAt(name.offset, "no metric '" + name.text +
                                 "' was measured; count events with PRAGMETER_EVENTS, or use " +
                                 "one of " + known);
}

std::vector<const Figure *> Figures::requireAll(const std::string &option,
                                                const std::string &list) const {
  Scanner scanner(option, list);
  std::vector<const Figure *> chosen;
  do
    chosen.push_back(&require(scanner.takeName(), scanner));
  while (scanner.take(","));
  if (!scanner.atEnd())
    scanner.fail("expected a comma; --metric gives an expression a name");
  return chosen;
}

Figure Figures::compile(std::string name, const Expression &expression,
                        const Scanner &source) const {
  std::vector<const Figure *> inputs;
  Noise noise = Noise::Exact;
  for (const Name &input : expression.names()) {
    inputs.push_back(&require(input, source));
    noise = std::max(noise, inputs.back()->noise);
  }
  if (expression.isLoneName())
    return {std::move(name), inputs[0]->quantity, noise, inputs[0]->of, inputs[0]->addsUp};
  return {std::move(name), Quantity::Plain, noise, [expression, inputs](const Region &region) {
            std::vector<Number> numbers;
            bool isEstimate = false;
            for (const Figure *input : inputs) {
              const Value value = input->of(region);
              // What is worked out from a bound may lie on either side of the truth.
              if (!value.number || value.isLowerBound)
                return Value{};
              numbers.push_back(*value.number);
              isEstimate |= value.isEstimate;
            }
            const std::optional<Operand> result = expression.evaluate(numbers);
            return result ? Value{result->value, isEstimate} : Value{};
          }};
}

const Figure &Figures::define(const Definition &definition) {
  const auto &[source, name, expression] = definition;
  if (find(name.text))
    source.failAt(name.offset, "there is a metric '" + name.text + "' already; choose a new name");
  return figures.emplace_back(compile(name.text, expression, source));
}

std::string showValue(const Value &value, Quantity quantity) {
  if (!value.number)
    return "-";
  const Number size = std::abs(*value.number);
  const bool isWhole = size < 1e30L && size == std::floor(size);
  return std::string(value.isLowerBound ? ">" : "") + (value.isEstimate ? "~" : "") +
         (*value.number < 0 ? "-" : "") +
         (quantity == Quantity::Duration   ? showDuration(size * 1e9)
          : quantity == Quantity::Fraction ? showPercent(size)
          : isCount(quantity) && isWhole   ? showCount(static_cast<Sum>(size))
                                           : showNumber(size));
}

std::string spellNumber(Number number) {
  char text[48];
  const bool isWhole = std::abs(number) < 1e30L && number == std::floor(number);
  std::snprintf(text, sizeof text, isWhole ? "%.0Lf" : "%.12Lg", number == 0 ? 0 : number);
  return text;
}

} // namespace pragmeter
