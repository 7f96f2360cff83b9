#include "report/figures/CountedTotals.h"

#include "report/figures/DeviceMetrics.h"
#include "report/figures/DeviceViews.h"
#include "report/figures/Metrics.h"
#include "report/figures/Notes.h"

namespace pragmeter {
namespace {

CountedTotals &countedOf(Totals &totals) {
  if (!totals.counted)
    totals.counted = std::make_unique<CountedTotals>();
  return *totals.counted;
}

bool allThreadsCounted(const Totals &totals) {
  return totals.counted && totals.counted->rows != 0 && totals.counted->rows == totals.rows;
}

/// Only in a profile of the first release, which counted a task where it ran.
bool losesTasks(const Totals &totals) {
  return totals.counted && totals.counted->onOneThread && totals.counted->ops[Op::Tasks] != 0;
}

/// A region's own clause stands for all of its work.
void applyClause(WorkTotal &total, bool hasOwn, const Work &declared) {
  if (hasOwn)
    total = {declared.amount, true, declared.state == Work::State::Invalid};
}

/// Clauses may leave out this part of a region's time, for its loop and for measuring.
constexpr double mostUncovered = 0.1;

/// Waiting does no work.
double busyTimeOf(const Totals &totals) {
  return totals.busyTime().value_or(totals.threadTime().value_or(0));
}

struct Clause {
  Work Totals::*amount;
  bool Totals::*isOwn;
  Coverage Totals::*coverage;

  bool isLackingIn(const Totals &totals) const {
    return amountOf(totals.*amount) && !(totals.*isOwn) && !countsOf(totals) &&
           ((totals.*coverage).isDenied || totals.lostItsTime() ||
            (totals.*coverage).nanoseconds < (1 - mostUncovered) * busyTimeOf(totals));
  }

  void settle(Totals &totals, Totals *outer) const {
    if (totals.*isOwn)
      (totals.*coverage).nanoseconds = busyTimeOf(totals);
    if (outer)
      (outer->*coverage).nanoseconds += (totals.*coverage).nanoseconds;
  }

  /// A launch is short on the host, so with a device it is kernels and host work that count.
  void settleOnDevices(Report &report) const {
    std::vector<double> covered(report.regions.size());
    for (size_t index = covered.size(); index-- > 0;) {
      Region &region = report.regions[index];
      Totals &totals = region.totals;
      const auto kernels =
          double(region.device ? WorkSummary(report, region.device->all).kernels.launches.time : 0);
      const TimeAccount *account = accountOf(region);
      const double all = kernels + (account       ? double(account->parts[TimePart::Host])
                                    : kernels > 0 ? 0
                                                  : busyTimeOf(totals));
      if (totals.*isOwn)
        covered[index] = all;
      else if (kernels > 0)
        (totals.*coverage).nanoseconds = busyTimeOf(totals) * std::min(1.0, covered[index] / all);
      if (region.parent != noParent)
        covered[region.parent] += covered[index];
    }
  }
};
constexpr Clause flopsClause{&Totals::flops, &Totals::declaresFlops, &Totals::flopsCoverage},
    bytesClause{&Totals::bytes, &Totals::declaresBytes, &Totals::bytesCoverage};

} // namespace

void addCountedRow(Totals &totals, const Row &row) {
  if (!row.counted)
    return;
  CountedTotals &counted = countedOf(totals);
  const PerValue<Op, uint64_t> &ops = *row.counted;
  ++counted.rows;
  for (const Op op : valuesOf<Op>())
    counted.ops[op] += ops[op];
  counted.builtWithout |= ops[Op::UncountedEntries] != 0;
  const bool partial = missesSomething(ops);
  counted.flops.add({double(flopsIn(ops)), false, partial});
  counted.bytes.add({double(bytesIn(ops)), false, partial});
}

void settleWork(Totals &totals, Totals *outer) {
  flopsClause.settle(totals, outer);
  bytesClause.settle(totals, outer);
  if (outer) {
    addWork(outer->flops, totals.flops);
    addWork(outer->bytes, totals.bytes);
  }
  if (!totals.counted && !(totals.rows && outer && outer->counted))
    return;
  CountedTotals &counted = countedOf(totals);
  counted.flops.partial |= !allThreadsCounted(totals);
  counted.bytes.partial |= !allThreadsCounted(totals);
  applyClause(counted.flops, totals.declaresFlops, totals.flops);
  applyClause(counted.bytes, totals.declaresBytes, totals.bytes);
  if (outer)
    countedOf(*outer).addAmounts(counted);
  if (countsOf(totals) && !totals.declaresFlops)
    totals.flops = {Work::State::Given, counted.flops.amount};
  if (countsOf(totals) && !totals.declaresBytes)
    totals.bytes = {Work::State::Given, counted.bytes.amount};
}

void settleCoverageOnDevices(Report &report) {
  if (!report.device.watched)
    return;
  flopsClause.settleOnDevices(report);
  bytesClause.settleOnDevices(report);
  // Only a region has kernels, and not each of its ranks.
  for (Region &region : report.regions)
    for (MemberTotals &member : region.members)
      for (const auto coverage : {&Totals::flopsCoverage, &Totals::bytesCoverage})
        if (region.device)
          (member.totals.*coverage).nanoseconds =
              busyTimeOf(member.totals) *
              ratio((region.totals.*coverage).nanoseconds, busyTimeOf(region.totals)).value_or(0);
}

const PerValue<Op, Sum> *countsOf(const Totals &totals) {
  return allThreadsCounted(totals) && !totals.counted->builtWithout ? &totals.counted->ops
                                                                    : nullptr;
}

bool flopsLackClauses(const Totals &totals) { return flopsClause.isLackingIn(totals); }
bool bytesLackClauses(const Totals &totals) { return bytesClause.isLackingIn(totals); }

bool flopsArePartial(const Totals &totals) {
  return countsOf(totals)
             ? totals.counted->flops.partial || (!totals.declaresFlops && losesTasks(totals))
             : flopsLackClauses(totals);
}

bool bytesArePartial(const Totals &totals) {
  return countsOf(totals)
             ? totals.counted->bytes.partial || (!totals.declaresBytes && losesTasks(totals))
             : bytesLackClauses(totals);
}

std::optional<double> flopRateOf(const Region &region, const Totals &totals) {
  return flopsLackClauses(totals) ? std::nullopt : rateOf(region, amountOf(totals.flops));
}

std::optional<double> byteRateOf(const Region &region, const Totals &totals) {
  return bytesLackClauses(totals) ? std::nullopt : rateOf(region, amountOf(totals.bytes));
}

std::optional<Sum> countedPart(const Totals &totals, Op op) {
  const auto *ops = countsOf(totals);
  const auto whole =
      op == Op::Loaded || op == Op::Stored ? &CountedTotals::bytes : &CountedTotals::flops;
  return ops && !(*totals.counted.*whole).usesClause ? std::optional((*ops)[op]) : std::nullopt;
}

std::optional<double> vectorShareOf(const Report &report, const Totals &totals) {
  const auto *ops = countsOf(totals);
  return ops && !report.countedBeforeLto ? ratio((*ops)[Op::VectorFlops], flopsIn(*ops))
                                         : std::nullopt;
}

std::optional<double> vectorBitsOf(const Report &report, const Totals &totals) {
  const auto *ops = countsOf(totals);
  return ops && !report.countedBeforeLto
             ? ratio(8 * (*ops)[Op::VectorWidth], (*ops)[Op::VectorFlops])
             : std::nullopt;
}

std::string remarkOn(const Finding &finding) {
  return (finding.kind == FindingKind::NotVectorised ? "loop not vectorised: " : "") + finding.text;
}

void noteCountedWork(Report &report) {
  noteRegions(
      report, "work is a lower bound (>), with no rate, in",
      ": over a tenth of its time is in code that no flops() or bytes() clause speaks for. Give it "
      "a clause of its own, or build with --work",
      [](const Region &r) { return flopsLackClauses(r.totals) || bytesLackClauses(r.totals); });
  noteRegions(report, "work is a lower bound (>) in",
              ": it ran code that was not counted, such as a library, an intrinsic or an object "
              "built without "
              "--work. A flops() or bytes() clause on a region around the call can stand in",
              [](const Region &r) {
                return countsOf(r.totals) &&
                       (r.totals.counted->flops.partial || r.totals.counted->bytes.partial);
              });
  noteRegions(report, "work is a lower bound (>) in",
              ": it starts OpenMP tasks, which other threads may have run; measure around the "
              "parallel construct",
              [](const Region &r) {
                return losesTasks(r.totals) && countsOf(r.totals) && flopsArePartial(r.totals);
              });
  noteRegions(report, "no work was counted for", ": its file was built without --work",
              [&](const Region &r) {
                return r.totals.counted && r.totals.counted->builtWithout &&
                       !report.sites[r.site].callsMpi;
              });
  noteRegions(report, "counted work has no total in", ": some threads or ranks did not count it",
              [](const Region &r) {
                return r.totals.counted && r.totals.rows && !allThreadsCounted(r.totals);
              });
  if (report.countedBeforeLto)
    report.notes.emplace_back("work was counted before link-time optimisation, which may still "
                              "vectorise it and save loads; build without -flto to see that");
}

} // namespace pragmeter
