// Says what limits each region that matters. A verdict needs evidence; otherwise it is "cannot
// tell".
#pragma once

#include "report/figures/Report.h"

namespace pragmeter {

struct Explanation {
  struct Cause {
    const Finding *finding;
    double share; ///< Of the region's work; an estimate.
  };
  const Region *region = nullptr;
  std::string_view verdict;
  std::string reason;
  std::vector<std::string> figures;
  std::vector<std::string> advice;
  std::vector<Cause> findings;
};

/// By their own time, the longest first. The result points into the report.
std::vector<Explanation> explain(const Report &report);

std::string explanationText(const Report &report, std::span<const Explanation> explanations);

} // namespace pragmeter
