#include "report/text/WorkTables.h"

#include "report/figures/CountedTotals.h"
#include "report/figures/Roofline.h"
#include "report/text/RegionTable.h"
#include "support/Units.h"

namespace pragmeter {
namespace {

constexpr size_t labelRoom = 30;

std::string workTable(const Report &report) {
  auto loops = [&](const Region &r) {
    return r.totals.iterations.parts || report.sites[r.site].kind == SiteKind::Loop;
  };
  auto hasFlops = [](const Region &r) { return r.totals.flops.state != Work::State::NotGiven; };
  auto hasBytes = [](const Region &r) { return r.totals.bytes.state != Work::State::NotGiven; };
  RegionTable table(report, "Work",
                    [&](const Region &r) { return loops(r) || hasFlops(r) || hasBytes(r); });
  if (anyRegion(report, loops)) {
    table.add("Iterations", [](const Totals &t) { return showCount(t.known(t.iterations)); });
    table.addForRegions("ns/iter",
                        [](const Region &r) { return showNumber(nanosecondsPerIteration(r)); });
  }
  auto addWorkColumns = [&](Work Totals::*work, auto isPartial, const char *title, const char *unit,
                            const char *rate) {
    const auto marked = [&](const Totals &t, const std::string &cell) {
      return isPartial(t) && cell != "-" ? '>' + cell : cell;
    };
    table.add(title,
              [&](const Totals &t) { return marked(t, showAmount(amountOf(t.*work), unit)); });
    table.addForRegions(rate, [&](const Region &r) {
      return marked(r.totals, showNumber(rateOf(r, amountOf(r.totals.*work))));
    });
  };
  if (anyRegion(report, hasFlops))
    addWorkColumns(&Totals::flops, flopsArePartial, "FLOPs", "FLOP", "GFLOP/s");
  if (anyRegion(report, hasBytes))
    addWorkColumns(&Totals::bytes, bytesArePartial, "Bytes", "B", "GB/s");
  return table.render(labelRoom);
}

std::string countedTable(const Report &report) {
  RegionTable table(report, "Counted",
                    [](const Region &r) { return countsOf(r.totals) != nullptr; });
  const auto add = [&](const char *title, Op op, const char *unit, bool always) {
    const auto amount = [op](const Totals &t) { return (*countsOf(t))[op]; };
    if (always ||
        anyRegion(report, [&](auto &r) { return countsOf(r.totals) && amount(r.totals); }))
      table.add(title, [&](const Totals &t) {
        return unit ? showAmount(amount(t), unit) : showCount(amount(t));
      });
  };
  add("FP32", Op::Fp32, "FLOP", false);
  add("FP64", Op::Fp64, "FLOP", false);
  add("Other FP", Op::FpOther, "FLOP", false);
  table.add("Vector", [&](const Totals &t) { return showPercent(vectorShareOf(report, t)); });
  table.add("Bits", [&](const Totals &t) { return showNumber(vectorBitsOf(report, t)); });
  add("Loaded", Op::Loaded, "B", true);
  add("Stored", Op::Stored, "B", true);
  add("Math calls", Op::MathCalls, nullptr, false);
  return table.render(labelRoom);
}

std::string rooflineTable(const Report &report) {
  RegionTable table(report, "Roofline",
                    [&](const Region &r) { return rooflineOf(report, r).has_value(); });
  const auto add = [&](const char *title, auto cellOf) -> Column & {
    return table.addForRegions(
        title, [&](const Region &r) { return cellOf(rooflineOf(report, r).value_or(Roofline())); });
  };
  table.add("FLOP/B", [](const Totals &t) { return showNumber(intensityOf(t)); });
  table.addForRegions("GFLOP/s",
                      [](const Region &r) { return showNumber(rateOf(r, r.totals.flops.amount)); });
  table.addForRegions("GB/s",
                      [](const Region &r) { return showNumber(rateOf(r, r.totals.bytes.amount)); });
  add("Ceiling", [](const Roofline &roof) { return std::string(roof.name()); }).alignLeft = true;
  add("Peak", [](const Roofline &roof) {
    return showNumber(roof.peak) + (roof.level ? " GB/s" : " GFLOP/s");
  });
  add("Reached", [](const Roofline &roof) { return showPercent(roof.share); });
  return table.render(labelRoom);
}

} // namespace

std::string workTables(const Report &report) {
  return workTable(report) + countedTable(report) + rooflineTable(report);
}

} // namespace pragmeter
