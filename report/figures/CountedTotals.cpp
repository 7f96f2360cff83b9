#include "report/figures/CountedTotals.h"

#include "report/figures/Metrics.h"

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

bool losesTasks(const Totals &totals) {
  return totals.counted && totals.counted->onOneThread && totals.counted->ops[Op::Tasks] != 0;
}

/// A region's own clause stands for all of its work.
void applyClause(WorkTotal &total, bool hasOwn, const Work &declared) {
  if (hasOwn)
    total = {declared.amount, true, declared.state == Work::State::Invalid};
}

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

const PerValue<Op, Sum> *countsOf(const Totals &totals) {
  return allThreadsCounted(totals) && !totals.counted->builtWithout ? &totals.counted->ops
                                                                    : nullptr;
}

bool flopsArePartial(const Totals &totals) {
  return countsOf(totals) &&
         (totals.counted->flops.partial || (!totals.declaresFlops && losesTasks(totals)));
}

bool bytesArePartial(const Totals &totals) {
  return countsOf(totals) &&
         (totals.counted->bytes.partial || (!totals.declaresBytes && losesTasks(totals)));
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

void noteCountedWork(Report &report) {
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
              [](const Region &r) { return losesTasks(r.totals) && flopsArePartial(r.totals); });
  noteRegions(report, "no work was counted for", ": its file was built without --work",
              [](const Region &r) { return r.totals.counted && r.totals.counted->builtWithout; });
  noteRegions(report, "counted work has no total in", ": some threads or ranks did not count it",
              [](const Region &r) {
                return r.totals.counted && r.totals.rows && !allThreadsCounted(r.totals);
              });
  if (report.countedBeforeLto)
    report.notes.emplace_back("work was counted before link-time optimisation, which may still "
                              "vectorise it and save loads; build without -flto to see that");
}

} // namespace pragmeter
