// Adds up counted work, and settles what a region shows where it also has clauses.
#pragma once

#include "report/figures/Report.h"

namespace pragmeter {

void addCountedRow(Totals &totals, const Row &row);

/// Call on each region after all those inside it. Adds its work to `outer`, unless that is null,
/// and makes its `flops` and `bytes` the figures to show.
void settleWork(Totals &totals, Totals *outer);

/// Call once work and device figures are settled, while parents still come before their children.
void settleCoverageOnDevices(Report &report);

/// Null unless all of the region's threads counted, and its own code was built with --work.
const PerValue<Op, Sum> *countsOf(const Totals &totals);

/// Whether the figure is the sum of clauses inside the region, which leave out much of its time. No
/// rate follows from it.
bool flopsLackClauses(const Totals &totals);
bool bytesLackClauses(const Totals &totals);
/// Whether the figure leaves out code that was not counted, or that no clause speaks for.
bool flopsArePartial(const Totals &totals);
bool bytesArePartial(const Totals &totals);

/// In GFLOP/s and GB/s. `totals` are the region's, or those of one of its ranks.
std::optional<double> flopRateOf(const Region &region, const Totals &totals);
std::optional<double> byteRateOf(const Region &region, const Totals &totals);

/// FLOPs of one precision, or bytes of one direction. Empty where a clause stands in for some.
std::optional<Sum> countedPart(const Totals &totals, Op op);
std::optional<double> vectorShareOf(const Report &report, const Totals &totals);
std::optional<double> vectorBitsOf(const Report &report, const Totals &totals);

/// What a finding says, without its fix.
std::string remarkOn(const Finding &finding);

void noteCountedWork(Report &report);

} // namespace pragmeter
