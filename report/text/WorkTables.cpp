#include "report/text/WorkTables.h"

#include "report/figures/CountedTotals.h"
#include "report/figures/Roofline.h"
#include "report/text/RegionTable.h"
#include "support/Units.h"

namespace pragmeter {
namespace {

constexpr size_t labelRoom = 30;

std::string workTable(const Tree &tree) {
  const Report &report = tree.report;
  auto loops = [&](const Region &r) {
    return r.totals.iterations.parts || report.sites[r.site].kind == SiteKind::Loop;
  };
  auto hasFlops = [](const Region &r) { return r.totals.flops.state != Work::State::NotGiven; };
  auto hasBytes = [](const Region &r) { return r.totals.bytes.state != Work::State::NotGiven; };
  RegionTable table(tree, "Work",
                    [&](const Region &r) { return loops(r) || hasFlops(r) || hasBytes(r); });
  table.addFigures(anyRegion(report, loops) ? "iterations ns_per_iteration" : "");
  table.addFigures(anyRegion(report, hasFlops) ? "flops gflops_per_second" : "");
  table.addFigures(anyRegion(report, hasBytes) ? "bytes gb_per_second" : "");
  return table.render(labelRoom);
}

std::string countedTable(const Tree &tree) {
  const Report &report = tree.report;
  RegionTable table(tree, "Counted", [](const Region &r) { return countsOf(r.totals) != nullptr; });
  const auto addIfAny = [&](Op op, const char *name) {
    if (anyRegion(report, [&](auto &r) { return countsOf(r.totals) && (*countsOf(r.totals))[op]; }))
      table.addFigures(name);
  };
  addIfAny(Op::Fp32, "counted_fp32");
  addIfAny(Op::Fp64, "counted_fp64");
  addIfAny(Op::FpOther, "counted_other");
  table.addFigures("vector_share vector_bits counted_loaded counted_stored");
  addIfAny(Op::MathCalls, "math_calls");
  return table.render(labelRoom);
}

std::string rooflineTable(const Tree &tree) {
  const Report &report = tree.report;
  RegionTable table(tree, "Roofline",
                    [&](const Region &r) { return rooflineOf(report, r).has_value(); });
  const auto roofOf = [&](const Subject &s) {
    return rooflineOf(report, s.region).value_or(Roofline());
  };
  table.addFigures("flops_per_byte gflops_per_second gb_per_second");
  table.add("Ceiling", [&](const Subject &s) { return std::string(roofOf(s).name()); }, true);
  table.add("Peak", [&](const Subject &s) {
    return showNumber(roofOf(s).peak) + (roofOf(s).level ? " GB/s" : " GFLOP/s");
  });
  table.addFigures("roofline_share");
  return table.render(labelRoom);
}

} // namespace

std::string workTables(const Tree &tree) {
  return workTable(tree) + countedTable(tree) + rooflineTable(tree);
}

} // namespace pragmeter
