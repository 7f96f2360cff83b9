// Sites by their own time, summed over their call paths. It all points into the report.
#pragma once

#include "report/explain/Explanation.h"

namespace pragmeter {

struct Hotspot {
  uint32_t site = 0;                 ///< Index into Report::sites.
  std::vector<const Region *> paths; ///< The one with the most own time first.
  double selfNanoseconds = 0;        ///< The paths' Self, summed.
  double share = 0;                  ///< Of the run.
  /// What a launch site's kernels took, if that is more.
  double weightNanoseconds = 0;
  bool isLowerBound = false; ///< Its threads took turns too closely to tell for how long.
  std::optional<Explanation> explanation;
};

/// All sites that have time of their own, the largest first, with no explanations.
std::vector<Hotspot> hotspotsOf(const Report &report);
/// The same, with an explanation for the first and for each that has 1% of the run.
std::vector<Hotspot> explain(const Report &report);
/// Whether it has enough of the run to be told in full.
bool matters(const Report &report, const Hotspot &hotspot);

std::string explanationText(const Report &report, std::span<const Hotspot> hotspots);

} // namespace pragmeter
