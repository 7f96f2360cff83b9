#include "report/explain/Explanation.h"

#include "report/explain/Judge.h"
#include "report/figures/DeviceViews.h"
#include "report/figures/Metrics.h"

#include <algorithm>

namespace pragmeter {
namespace {

constexpr double leastShare = 0.05; // Of the run, for a region to matter.
constexpr size_t mostRegions = 10;

/// A launch site is short on the host, and matters by its kernels.
double weightOf(const Report &report, const Region &region) {
  return std::max(
      region.totals.selfTime().value_or(0) *
          ratio(elapsedTimeOf(region), region.totals.time()).value_or(1),
      region.device ? double(WorkSummary(report, region.device->own).kernels.launches.time) : 0);
}

} // namespace

std::vector<Explanation> explain(const Report &report) {
  std::vector<std::pair<double, const Region *>> ranked;
  for (const Region &region : report.regions)
    if (const double weight = weightOf(report, region); weight > 0)
      ranked.emplace_back(weight, &region);
  std::ranges::sort(ranked, std::greater(), [](const auto &entry) { return entry.first; });
  std::vector<Explanation> explanations;
  for (const auto &[weight, region] : ranked)
    if (explanations.empty() ||
        (explanations.size() < mostRegions && weight >= leastShare * double(report.nanoseconds)))
      explanations.push_back(Judge(report, *region).judge());
  return explanations;
}

} // namespace pragmeter
