#include "report/explain/Hotspots.h"

#include "report/explain/Judge.h"
#include "report/figures/DeviceViews.h"
#include "report/figures/Metrics.h"

#include <algorithm>

namespace pragmeter {
namespace {

/// Threads that took turns were in it for longer than any one of them.
double selfOf(const Region &region) {
  return region.totals.selfTime().value_or(0) *
         ratio(elapsedTimeOf(region), region.totals.time()).value_or(1);
}

double kernelTimeOf(const Report &report, const Region &region) {
  return region.device ? double(WorkSummary(report, region.device->own).kernels.launches.time) : 0;
}

} // namespace

std::vector<Hotspot> hotspotsOf(const Report &report) {
  std::vector<Hotspot> hotspots(report.sites.size());
  std::vector<double> weights;
  for (const Region &region : report.regions) {
    Hotspot &hotspot = hotspots[region.site];
    hotspot.site = region.site;
    hotspot.paths.push_back(&region);
    hotspot.isLowerBound |= elapsedIsLowerBound(region);
    hotspot.selfNanoseconds += selfOf(region);
    hotspot.weightNanoseconds +=
        weights.emplace_back(std::max(selfOf(region), kernelTimeOf(report, region)));
  }
  std::erase_if(hotspots, [](const Hotspot &one) { return one.weightNanoseconds <= 0; });
  for (Hotspot &hotspot : hotspots) {
    // The paths' slowest threads may differ, and have run side by side.
    if (hotspot.paths.size() > 1)
      hotspot.selfNanoseconds = std::min(hotspot.selfNanoseconds, double(report.nanoseconds));
    hotspot.share = ratio(hotspot.selfNanoseconds, report.nanoseconds).value_or(0);
    std::ranges::sort(hotspot.paths, {}, [&](const Region *path) {
      return std::pair(-weights[path - report.regions.data()], path);
    });
  }
  std::ranges::sort(hotspots, {}, [](const Hotspot &one) {
    return std::tuple(-one.selfNanoseconds, -one.weightNanoseconds, one.site);
  });
  return hotspots;
}

std::vector<Hotspot> explain(const Report &report) {
  constexpr double leastShare = 0.01;
  std::vector<Hotspot> hotspots = hotspotsOf(report);
  for (Hotspot &hotspot : hotspots)
    if (&hotspot == hotspots.data() ||
        hotspot.weightNanoseconds >= leastShare * double(report.nanoseconds))
      hotspot.explanation = Judge(report, hotspot).judge();
  return hotspots;
}

bool matters(const Report &report, const Hotspot &hotspot) {
  constexpr double leastShare = 0.03;
  return hotspot.weightNanoseconds >= leastShare * double(report.nanoseconds);
}

} // namespace pragmeter
