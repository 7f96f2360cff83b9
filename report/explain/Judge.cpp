#include "report/explain/Judge.h"

#include "report/figures/CountedTotals.h"
#include "report/figures/Metrics.h"
#include "support/Format.h"
#include "support/Units.h"

#include <algorithm>

namespace pragmeter {
namespace {

constexpr double leastFindingShare = 0.1;

} // namespace

Judge::Judge(const Report &report, const Region &region)
    : report(report), region(region), totals(region.totals), ops(countsOf(totals)),
      ceilings(ceilingsOf(report, region)), roof(rooflineOf(report, region)),
      busy(totals.busyTime().value_or(totals.threadTime().value_or(0))) {
}

Explanation Judge::judge() && {
  addFindings();
  addFigures();
  addSystemFigures();
  for (const auto rule :
       {&Judge::tooSmall, &Judge::onDevice, &Judge::sharesCores, &Judge::waitsInMpi,
        &Judge::unevenThreads, &Judge::unevenRanks, &Judge::isBlocked, &Judge::inKernel,
        &Judge::byMisses, &Judge::nearMainMemory, &Judge::promotes, &Judge::divides,
        &Judge::nearCeiling, &Judge::chasesPointers, &Judge::inMathLibrary, &Judge::onlyComputes,
        &Judge::inLibraries, &Judge::cannotTell})
    if ((this->*rule)())
      break;
  if (metric("branch_miss_rate") > 0.05)
    result.advice.emplace_back("over 5% of its branches are mispredicted: sort the data by the "
                               "condition, or replace the branch by arithmetic");
  return std::move(result);
}

bool Judge::give(std::string_view verdict, std::string reason,
                 std::initializer_list<const char *> advice) {
  result.verdict = verdict;
  result.reason = std::move(reason);
  result.advice.insert(result.advice.end(), advice.begin(), advice.end());
  return true;
}

double Judge::count(Op op) const { return ops ? double((*ops)[op]) : 0; }

std::optional<double> Judge::flopRate() const { return flopRateOf(region, totals); }

std::optional<double> Judge::byteRate() const { return byteRateOf(region, totals); }

std::optional<double> Judge::metric(std::string_view key) const {
  for (const Metric &known : counterMetrics(report))
    if (known.key == key)
      return known.of(region);
  return std::nullopt;
}

void Judge::addFindings() {
  for (const auto [number, weight] : ops ? region.findings : std::vector<FindingWeight>()) {
    const Finding &finding = report.findings[number];
    const bool promotion = finding.kind == FindingKind::Promotion;
    const double all =
        double(flopsIn(*ops)) + (promotion ? count(Op::MathCalls) : double(bytesIn(*ops)));
    const double share = std::min(1.0, ratio(weight, all).value_or(0));
    promotedShare += promotion ? share : 0;
    if (share >= leastFindingShare / (promotion ? 5 : 1))
      result.findings.push_back({&finding, share});
  }
  std::ranges::sort(result.findings, std::greater(), &Explanation::Cause::share);
}

void Judge::addFigures() {
  const auto add = [&](std::optional<double> value, const std::string &text) {
    if (value)
      result.figures.push_back(text);
  };
  const auto atLeast = [](bool partial) { return partial ? "at least " : ""; };
  add(flopRate(), atLeast(flopsArePartial(totals)) + showNumber(flopRate()) + " GFLOP/s");
  add(byteRate(), atLeast(bytesArePartial(totals)) + showNumber(byteRate()) + " GB/s");
  add(intensityOf(totals), showNumber(intensityOf(totals)) + " FLOP/B");
  const std::optional<double> vectorised = vectorShareOf(report, totals),
                              bits = vectorBitsOf(report, totals);
  add(vectorised,
      showPercent(vectorised) + " vectorised" + (bits ? " at " + showNumber(bits) + " bits" : ""));
  for (const Metric &known : counterMetrics(report))
    add(known.of(region),
        std::string(known.heading) + ' ' +
            (known.kind == Metric::Kind::Fraction ? showPercent(known.of(region))
                                                  : showNumber(known.of(region))));
  if (totals.threads > 1 && !region.pooled)
    result.figures.push_back(showCountOf(totals.threads, "thread", "threads"));
}

bool Judge::tooSmall() {
  return isDistorted(region) &&
         give(
             "too small to measure",
             fmt::format("measuring its {} takes about {} of its time",
                         showCountOf(region.measuredCalls, "call", "calls"),
                         showPercent(std::min(
                             1.0, ratio(region.costNanoseconds, totals.threadTime()).value_or(1)))),
             {report.sites[region.site].automatic
                  ? "leave it out, with the filter that --suggest-filter writes"
                  : "move the directive out to an enclosing loop"});
}

bool Judge::cannotTell() {
  constexpr std::string_view verdict = "cannot tell";
  if (!amountOf(totals.flops) || !amountOf(totals.bytes))
    return give(verdict, "its FLOPs and bytes are unknown",
                {"build with --work, or give it flops() and bytes() clauses"});
  if (flopsLackClauses(totals) || bytesLackClauses(totals))
    return give(verdict, "clauses give the work of only a part of it",
                {"build with --work, or give it flops() and bytes() clauses of its own"});
  if (flopsArePartial(totals) || bytesArePartial(totals))
    return give(verdict, "it ran code that was not counted",
                {"build that code with --work, or put a region with flops() and bytes() around "
                 "the call"});
  if (!report.peaks)
    return give(verdict, "this machine's ceilings are unknown",
                {"run 'pragmeter peaks' on the machine, and report again there or with --peaks"});
  if (!roof)
    return give(verdict, "it has no roofline; the notes say why", {});
  return give(verdict,
              fmt::format("it reaches only {} of the nearest ceiling, {}", showPercent(roof->share),
                          roof->name()),
              {"look for scattered accesses, branches and integer work; "
               "PRAGMETER_EVENTS=cpi,cache,branch tells them apart"});
}

} // namespace pragmeter
