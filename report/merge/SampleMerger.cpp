#include "report/merge/SampleMerger.h"

#include "profile/HotCode.h"
#include "report/figures/Sampled.h"
#include "support/Units.h"

namespace pragmeter {
namespace {

RegionSamples &samplesOf(Region &region) {
  if (!region.sampled)
    region.sampled = std::make_unique<RegionSamples>();
  return *region.sampled;
}

bool lacksLines(const Report &report) {
  Sum all = 0, lacking = 0;
  for (const Region &region : report.regions)
    for (const auto &[number, count] : region.sampled ? region.sampled->counts : SampleCounts()) {
      const Place &place = report.sampling.places[number];
      all += count;
      lacking +=
          !place.line && !place.function.empty() && report.sampling.isInProgram(place) ? count : 0;
    }
  return lacking >= fewestSamples && lacking * 4 >= all &&
         std::ranges::any_of(report.usage.builds, [](const Build &build) {
           return (' ' + build.flags).find(" -g") == std::string::npos;
         });
}

void noteHiddenGrowth(Report &report) {
  constexpr Sum least = 10'000'000;
  Sum hidden = report.sampling.outside.own.grownBytes, all = hidden;
  for (const Region &region : report.regions) {
    const Sum own = region.sampled ? region.sampled->own.grownBytes : 0;
    const bool shows = wasWatched(region) ||
                       (region.parent != noParent && wasWatched(report.regions[region.parent]));
    hidden += shows ? 0 : own;
    all += own;
  }
  if (hidden >= least && hidden * 5 >= all)
    report.notes.push_back(
        "sampling: memory also grew by about " + showAmount(double(hidden), "B") +
        " outside regions, or in ones that were too brief or too early to be watched");
}

/// Each site keeps the loops of the process that had the most samples in it.
void addHotCode(const Profile &profile, std::span<const uint32_t> regionOfPath, Report &report) {
  if (!report.hotCode) {
    report.hotCode = std::make_shared<HotCode>(*profile.hotCode);
    report.hotCode->loops.clear();
  }
  std::map<double, double> sites, surplus;
  for (size_t path = 0; path < profile.paths.size(); ++path)
    sites[profile.paths[path].site] = report.regions[regionOfPath[path]].site;
  std::vector<HotLoop> &kept = report.hotCode->loops, more;
  for (const HotLoop &loop : profile.hotCode->loops)
    if (sites.contains(loop.site))
      surplus[more.emplace_back(loop).site = sites[loop.site]] += loop.samples;
  for (const HotLoop &loop : kept)
    surplus[loop.site] -= loop.samples;
  std::erase_if(kept, [&](const HotLoop &loop) { return surplus[loop.site] > 0; });
  std::erase_if(more, [&](const HotLoop &loop) { return surplus[loop.site] <= 0; });
  kept.insert(kept.end(), more.begin(), more.end());
}

} // namespace

void SampleMerger::add(const Profile &profile, std::span<const uint32_t> regionOfPath,
                       Report &report) {
  if (profile.hotCode)
    addHotCode(profile, regionOfPath, report);
  if (!profile.samples)
    return;
  Sampling &sampling = report.sampling;
  sampling.periodNanoseconds = profile.samples->periodNanoseconds;
  sampling.programModules.insert(profile.samples->programModule);
  std::vector<uint32_t> numbers;
  for (const Place &place : profile.samples->places)
    numbers.push_back(intern(placeNumbers, place, sampling.places, place));

  std::vector<Sum> seen(profile.paths.size());
  for (const Thread &thread : profile.threads)
    for (const Row &row : thread.rows)
      seen[row.path] += row.nanoseconds;
  for (const PathSamples &path : profile.samples->paths) {
    const bool isOutside = path.path == noParent;
    RegionSamples &sum =
        isOutside ? sampling.outside : samplesOf(report.regions[regionOfPath[path.path]]);
    sum.own.add(path.costs);
    for (const auto [place, count] : path.counts)
      sum.counts[numbers[place]] += count;
    if (!isOutside)
      seen[path.path] -= std::min<Sum>(seen[path.path], path.unseenNanoseconds);
  }
  for (size_t path = 0; path < seen.size(); ++path)
    samplesOf(report.regions[regionOfPath[path]]).seenNanoseconds += seen[path];
}

void SampleMerger::finish(Report &report) const {
  for (size_t index = report.regions.size(); index-- > 0;) {
    Region &region = report.regions[index];
    if (!region.sampled)
      continue;
    region.sampled->all.add(region.sampled->own);
    if (region.parent != noParent)
      samplesOf(report.regions[region.parent]).all.add(region.sampled->all);
  }
  noteHiddenGrowth(report);
  if (lacksLines(report))
    report.notes.emplace_back(
        "sampling: to see which lines take the time, build with -g; it does not slow "
        "the program");
}

} // namespace pragmeter
