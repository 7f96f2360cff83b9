#include "report/query/Figures.h"

#include "report/figures/CountedTotals.h"
#include "report/figures/DeviceViews.h"
#include "report/figures/Metrics.h"
#include "report/figures/Roofline.h"
#include "support/Units.h"

#include <cmath>
#include <cstdio>

namespace pragmeter {
namespace {

using List = std::deque<Figure>;
using R = const Region &;

Value timed(R region, std::optional<double> number) {
  return {number, region.totals.untimedCalls != 0};
}

void addCounts(List &list) {
  const auto add = [&](const char *name, auto of) {
    list.push_back({name, Unit::Count, Noise::Exact, [of](R r) { return Value{of(r.totals)}; }});
  };
  add("calls", [](const Totals &t) { return t.calls; });
  add("recursive_calls", [](const Totals &t) { return t.recursiveCalls; });
  add("skipped", [](const Totals &t) { return t.skipped; });
  add("iterations", [](const Totals &t) { return t.known(t.iterations); });
}

void addTimes(List &list, const Report &report) {
  using Time = std::optional<double> (*)(const Totals &);
  const auto add = [&](const char *name, Time of, bool addsUp = false) {
    list.push_back({name, Unit::Seconds, Noise::Time,
                    [of](R r) { return timed(r, seconds(of(r.totals))); }, addsUp});
  };
  add("seconds", [](const Totals &t) { return t.time(); });
  list.push_back({"self_seconds", Unit::Seconds, Noise::Time,
                  [](R r) { return Value{seconds(r.totals.selfTime()), r.holdsEstimate}; }});
  add("thread_seconds", [](const Totals &t) { return t.threadTime(); }, true);
  add("busy_seconds", [](const Totals &t) { return t.busyTime(); }, true);
  add("wait_seconds", [](const Totals &t) { return t.waitTime(); }, true);
  add("mean_seconds", [](const Totals &t) { return t.meanCallTime(); });
  add("min_seconds", [](const Totals &t) { return std::optional<double>(t.minNanoseconds); });
  add("max_seconds", [](const Totals &t) { return std::optional<double>(t.maxNanoseconds); });
  list.push_back({"share", Unit::Fraction, Noise::Time,
                  [&report](R r) { return timed(r, ratio(r.totals.time(), report.nanoseconds)); }});
  list.push_back({"ns_per_iteration", Unit::Plain, Noise::Time,
                  [](R r) { return timed(r, nanosecondsPerIteration(r)); }});
  list.push_back({"max_over_mean", Unit::Plain, Noise::Time, [](R r) {
                    return timed(r, r.pooled ? std::nullopt : imbalanceOf(r.totals).maxOverMean);
                  }});
}

// Counted work is taken from its whole numbers, which stay exact beyond 53 bits.
Value flopsOf(R r) {
  const Totals &t = r.totals;
  if (countedFlops(t, Op::Fp32))
    return {flopsIn<Sum>(*countsOf(t)), false, flopsArePartial(t)};
  return {amountOf(t.flops), false, flopsArePartial(t)};
}

Value bytesOf(R r) {
  const Totals &t = r.totals;
  if (countedBytes(t, Op::Loaded))
    return {bytesIn<Sum>(*countsOf(t)), false, bytesArePartial(t)};
  return {amountOf(t.bytes), false, bytesArePartial(t)};
}

void addWorkFigures(List &list, const Report &report) {
  const auto add = [&](const char *name, auto of) {
    list.push_back({name, Unit::Count, Noise::Exact, of, true});
  };
  const auto addPart = [&](const char *name, Op op, auto countOf, auto isPartial) {
    add(name, [=](R r) { return Value{countOf(r.totals, op), false, isPartial(r.totals)}; });
  };
  const auto addRate = [&](const char *name, Value (*amount)(R)) {
    list.push_back({name, Unit::Plain, Noise::Time, [amount](R r) {
                      Value rate = timed(r, rateOf(r, amount(r).number));
                      rate.isLowerBound = amount(r).isLowerBound;
                      return rate;
                    }});
  };
  add("flops", flopsOf);
  add("bytes", bytesOf);
  addPart("flops_fp32", Op::Fp32, countedFlops, flopsArePartial);
  addPart("flops_fp64", Op::Fp64, countedFlops, flopsArePartial);
  addPart("flops_other", Op::FpOther, countedFlops, flopsArePartial);
  addPart("bytes_loaded", Op::Loaded, countedBytes, bytesArePartial);
  addPart("bytes_stored", Op::Stored, countedBytes, bytesArePartial);
  const auto countOf = [](const Totals &t, Op op) {
    return countsOf(t) ? std::optional((*countsOf(t))[op]) : std::nullopt;
  };
  addPart("math_calls", Op::MathCalls, countOf, flopsArePartial);
  addPart("chased_loads", Op::ChasedLoads, countOf, bytesArePartial);
  list.push_back({"vector_share", Unit::Fraction, Noise::Exact,
                  [&report](R r) { return Value{vectorShareOf(report, r.totals)}; }});
  list.push_back({"vector_bits", Unit::Plain, Noise::Exact,
                  [&report](R r) { return Value{vectorBitsOf(report, r.totals)}; }});
  list.push_back({"flops_per_byte", Unit::Plain, Noise::Exact,
                  [](R r) { return Value{intensityOf(r.totals)}; }});
  addRate("gflops_per_second", flopsOf);
  addRate("gb_per_second", bytesOf);
}

void addDeviceFigures(List &list, const Report &report) {
  using W = const WorkSummary &;
  const auto add = [&](const char *name, Unit unit, auto of) {
    list.push_back({name, unit, unit == Unit::Seconds ? Noise::Time : Noise::Exact,
                    [&report, of](R r) {
                      if (!r.device || r.device->unwatched)
                        return Value{};
                      const WorkSummary work(report, r.device->all);
                      return Value{of(work), false,
                                   work.isLowerBound || report.device.droppedRecords != 0};
                    },
                    true});
  };
  add("launches", Unit::Count, [](W w) { return w.kernels.launches.count; });
  add("transfers", Unit::Count, [](W w) { return w.transfers.copies.count; });
  add("bytes_to_device", Unit::Count, [](W w) { return w.toDevice.bytes; });
  add("bytes_from_device", Unit::Count, [](W w) { return w.fromDevice.bytes; });
  add("kernel_seconds", Unit::Seconds, [](W w) { return seconds(w.kernels.launches.knownTime()); });
  add("transfer_seconds", Unit::Seconds,
      [](W w) { return seconds(w.transfers.copies.knownTime()); });
}

void addCounters(List &list, const Report &report) {
  for (size_t index = 0; index < report.events.size(); ++index) {
    const Event &event = report.events[index];
    // Energy, and all else that a whole node counts, varies with the time that a region takes.
    const bool followsTime = conversionOf(event).unit == "ns" || event.scope == EventScope::Node;
    list.push_back({event.name, Unit::Count, followsTime ? Noise::Time : Noise::Counter,
                    [index](R r) { return Value{r.totals.counter(index)}; }, !event.isGauge()});
  }
  for (const Metric &metric : counterMetrics(report))
    list.push_back({std::string(metric.key),
                    metric.kind == Metric::Kind::Fraction ? Unit::Fraction : Unit::Plain,
                    metric.kind == Metric::Kind::Rate ? Noise::Time : Noise::Counter,
                    [metric](R r) { return Value{metric.of(r)}; }});
}

} // namespace

Figures::Figures(const Report &report) {
  addCounts(figures);
  addTimes(figures, report);
  addWorkFigures(figures, report);
  addDeviceFigures(figures, report);
  addCounters(figures, report);
}

void Figures::adopt(const Figures &other) {
  for (const Figure &figure : other.figures)
    if (!find(figure.name))
      figures.push_back({figure.name, figure.unit, figure.noise, [](R) { return Value{}; }});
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
    return {std::move(name), inputs[0]->unit, noise, inputs[0]->of, inputs[0]->addsUp};
  return {std::move(name), Unit::Plain, noise, [expression, inputs](R region) {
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
            return Value{expression.evaluate(numbers), isEstimate};
          }};
}

const Figure &Figures::define(const Definition &definition) {
  const auto &[source, name, expression] = definition;
  if (find(name.text))
    source.failAt(name.offset, "there is a metric '" + name.text + "' already; choose a new name");
  return figures.emplace_back(compile(name.text, expression, source));
}

std::string showValue(const Value &value, Unit unit) {
  if (!value.number)
    return "-";
  const Number size = std::abs(*value.number);
  const bool isWhole = size < 1e30L && size == std::floor(size);
  return std::string(value.isLowerBound ? ">" : "") + (value.isEstimate ? "~" : "") +
         (*value.number < 0 ? "-" : "") +
         (unit == Unit::Seconds            ? showDuration(size * 1e9)
          : unit == Unit::Fraction         ? showPercent(size)
          : unit == Unit::Count && isWhole ? showCount(static_cast<Sum>(size))
                                           : showNumber(size));
}

std::string spellNumber(Number number) {
  char text[48];
  const bool isWhole = std::abs(number) < 1e30L && number == std::floor(number);
  std::snprintf(text, sizeof text, isWhole ? "%.0Lf" : "%.12Lg", number == 0 ? 0 : number);
  return text;
}

} // namespace pragmeter
