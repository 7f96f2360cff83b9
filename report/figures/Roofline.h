// Where a region stands under its machine's ceilings. The bytes are those that the cores asked for,
// wherever they were found, so each cache level is a ceiling of its own.
#pragma once

#include "report/figures/Report.h"

namespace pragmeter {

/// Beyond this share of a ceiling, the work or the ceiling is wrong.
constexpr double impossibleShare = 1.5;

/// In GFLOP/s and GB/s, for as many cores as the region had threads.
struct Ceilings {
  double compute = 0; ///< For the region's mix of precisions; FP64, if that is unknown.
  PerValue<Level, double> bandwidth{};
};
std::optional<Ceilings> ceilingsOf(const Report &report, const Region &region);

struct Roofline {
  std::optional<Level> level; ///< Empty for the compute ceiling.
  double peak = 0;            ///< In GB/s, or GFLOP/s for that one.
  double share = 0;

  std::string_view name() const { return level ? levelNames[*level] : "compute"; }
};

/// FLOPs per byte.
std::optional<double> intensityOf(const Totals &totals);
/// The lowest ceiling above the region. Empty without ceilings, or without all of its work.
std::optional<Roofline> rooflineOf(const Report &report, const Region &region);

void noteRoofline(Report &report);

} // namespace pragmeter
