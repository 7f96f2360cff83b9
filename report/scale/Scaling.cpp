#include "report/scale/Scaling.h"

#include "report/diff/Statistics.h"
#include "report/figures/Metrics.h"
#include "report/query/Names.h"
#include "support/Format.h"
#include "support/InputError.h"
#include "support/ShortList.h"
#include "support/Units.h"

#include <algorithm>
#include <cmath>

namespace pragmeter {
namespace {

bool isNamed(const Site &site, std::string_view name) {
  return site.name == name || nameWithoutLine(site) == name;
}

/// The most threads that a rank had in one region at a time. Those that only start others, or that
/// come and go, need no core of their own.
uint64_t threadsOfRank(const Report &run) {
  uint64_t most = 1;
  for (const Region &region : run.regions)
    if (region.threaded && !region.pooled && !region.threadsStaggered) {
      const uint64_t ranks = std::max<uint64_t>(region.spread.ranks, 1);
      most = std::max(most, (uint64_t(region.totals.threads) + ranks - 1) / ranks);
    }
  return most;
}

std::optional<double> workOf(const Report &run, Work Totals::*kind) {
  std::optional<double> sum;
  for (const Region &region : run.regions)
    if (const std::optional<double> amount = amountOf(region.totals.*kind); amount && !region.depth)
      sum = sum.value_or(0) + *amount;
  return sum > 0 ? sum : std::nullopt;
}

std::string regionNamesOf(const Report &run) {
  std::vector<const Region *> regions;
  for (const Region &region : run.regions)
    if (!run.sites[region.site].callsMpi)
      regions.push_back(&region);
  std::ranges::sort(regions, std::greater(), [](auto *one) { return one->totals.time(); });
  ShortList names;
  for (const Region *region : regions)
    names.add("'" + run.sites[region->site].name + "'");
  return names.size() ? "; it has " + names.text() : "";
}

} // namespace

Scaling::Scaling(std::vector<Report> runs, std::optional<bool> weak, std::string chosen)
    : region(std::move(chosen)) {
  ShortList incomplete;
  for (Report &run : runs)
    if (run.complete)
      add(std::move(run));
    else
      incomplete.add("'" + run.run + "'");
  if (incomplete.size())
    notes.push_back("left out as incomplete: " + incomplete.text() +
                    "; 'pragmeter report' says what is missing");
  if (sizes.size() < 2) {
    notes.push_back(
        (sizes.empty() ? "no run is complete" : "every complete run has " + nameOf(sizes[0])) +
        "; give runs with different numbers of ranks or threads, or compare runs of "
        "one size with 'pragmeter diff'");
    throw InputError(notes);
  }
  std::ranges::sort(sizes, {}, [](auto &size) { return std::pair(size.cores(), size.ranks); });
  program = sizes[0].typicalRun().program;
  chooseKind(weak);
  for (RunSize &size : sizes)
    compare(size);
  findCaveats();
  findLosses();
}

std::string Scaling::nameOf(const RunSize &size) const {
  const bool hasRanks = std::ranges::any_of(sizes, [](auto &one) { return one.runs[0].ranks; });
  const bool hasThreads = std::ranges::any_of(sizes, [](auto &one) { return one.threads > 1; });
  const std::string ranks = showCountOf(size.ranks, "rank", "ranks"),
                    threads = showCountOf(size.threads, "thread", "threads");
  return !hasRanks ? threads : hasThreads ? ranks + " of " + threads : ranks;
}

std::vector<bool> Scaling::regionsThatCount(const Report &run) const {
  std::vector<bool> counts;
  counts.reserve(run.regions.size());
  for (const Region &one : run.regions)
    counts.push_back(region.empty() || isNamed(run.sites[one.site], region) ||
                     (one.parent != noParent && counts[one.parent]));
  return counts;
}

std::optional<double> Scaling::timeOf(const Report &run) const {
  double time = region.empty() ? double(run.nanoseconds) : 0;
  const std::vector<bool> counts = regionsThatCount(run);
  for (size_t index = 0; index < counts.size() && !region.empty(); ++index)
    if (const Region &one = run.regions[index];
        counts[index] && (one.parent == noParent || !counts[one.parent]))
      time += elapsedTimeOf(one).value_or(0);
  return time > 0 ? std::optional(time) : std::nullopt;
}

void Scaling::add(Report run) {
  const std::optional<double> time = timeOf(run);
  if (!time)
    throw InputError("run '" + run.run + "' has no time" +
                     (region.empty() ? "" : " for --region '" + region + "'" + regionNamesOf(run)));
  const uint64_t ranks = std::max<uint64_t>(run.ranks, 1), threads = threadsOfRank(run);
  auto size = std::ranges::find_if(
      sizes, [&](const RunSize &one) { return one.ranks == ranks && one.threads == threads; });
  if (size == sizes.end()) {
    size = sizes.emplace(size);
    size->ranks = ranks;
    size->threads = threads;
  }
  const auto place = std::ranges::upper_bound(size->times, *time) - size->times.begin();
  size->times.insert(size->times.begin() + place, *time);
  size->runs.insert(size->runs.begin() + place, std::move(run));
}

void Scaling::chooseKind(std::optional<bool> weak) {
  const RunSize &first = sizes.front(), &last = sizes.back();
  const auto growthOf = [&](Work Totals::*kind) {
    return ratio(workOf(last.typicalRun(), kind), workOf(first.typicalRun(), kind));
  };
  const std::optional<double> growth =
      growthOf(&Totals::flops) ? growthOf(&Totals::flops) : growthOf(&Totals::bytes);
  const double cores = double(last.cores()) / double(first.cores());
  if (cores == 1) {
    isWeak = weak.value_or(false);
    return;
  }
  // 0 where all runs do the same work, and 1 where it grows as the cores do.
  const double exponent = growth ? std::log(*growth) / std::log(cores) : 0;
  constexpr double tolerance = 0.2;
  isWeak = weak.value_or(std::abs(exponent - 1) <= tolerance);
  const std::string evidence =
      fmt::format("on {} times the cores, the counted work is {} times as much", showNumber(cores),
                  showNumber(growth));
  if (growth && std::abs(exponent - (isWeak ? 1 : 0)) > tolerance)
    warnings.push_back(fmt::format("this is no {} scaling of the work: {}", kind(), evidence));
  else if (!weak && isWeak)
    notes.push_back("taken as weak scaling, since " + evidence +
                    "; if all runs solve one problem, give --strong");
  else if (!weak && !growth)
    notes.emplace_back("taken as strong scaling; if the problem grew with the cores, give --weak");
}

void Scaling::compare(RunSize &size) const {
  const RunSize &base = sizes.front();
  size.ideal = double(size.cores()) / double(base.cores());
  const double scale = isWeak ? size.ideal : 1;
  size.speedup = scale * base.time() / size.time();
  constexpr double risk = 0.05;
  const Shift shift = shiftBetween({base.times.begin(), base.times.end()},
                                   {size.times.begin(), size.times.end()}, risk);
  if (shift.interval && shift.interval->low > 0 && &size != &base)
    size.interval = {std::min(size.speedup, scale * double(shift.before / shift.interval->high)),
                     std::max(size.speedup, scale * double(shift.before / shift.interval->low))};

  const Report &run = size.typicalRun();
  const Region *longest = nullptr;
  for (const Region &one : run.regions)
    if (!region.empty() && isNamed(run.sites[one.site], region) &&
        (!longest || one.totals.time() > longest->totals.time()))
      longest = &one;
  size.factors = longest ? efficiencyOf(run, *longest) : efficiencyOf(run);
}

} // namespace pragmeter
