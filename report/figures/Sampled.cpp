#include "report/figures/Sampled.h"

#include "report/figures/Metrics.h"
#include "support/Rounding.h"

namespace pragmeter {
namespace {

std::vector<SampleShare> finished(std::vector<SampleShare> shares, Sum total) {
  if (total < fewestSamples)
    return {};
  for (SampleShare &one : shares) {
    one.share = double(one.count) / double(total);
    // Agresti and Coull's interval, which does not vanish for a share of 0 or 1.
    const double trials = double(total) + 4, centre = (double(one.count) + 2) / trials;
    one.error = 2 * rootOf(centre * (1 - centre) / trials);
  }
  std::ranges::sort(shares, [](const SampleShare &left, const SampleShare &right) {
    return left.count != right.count ? left.count > right.count : *left.place < *right.place;
  });
  return shares;
}

std::vector<SampleShare> grouped(const std::vector<SampleShare> &lines, bool partsInlined) {
  std::vector<SampleShare> shares;
  std::map<std::array<std::string_view, 3>, uint32_t> indices;
  Sum total = 0;
  for (const SampleShare &line : lines) {
    const Place &place = *line.place;
    const std::array<std::string_view, 3> key = {place.module, place.function,
                                                 partsInlined ? place.inlined : std::string_view()};
    const uint32_t index = intern(indices, key, shares, SampleShare{&place});
    shares[index].count += line.count;
    total += line.count;
  }
  return finished(std::move(shares), total);
}

} // namespace

Sum totalOf(const SampleCounts &counts) {
  Sum total = 0;
  for (const auto &[place, count] : counts)
    total += count;
  return total;
}

SampleCounts allSamplesOf(const Report &report) {
  SampleCounts all = report.sampling.outside.counts;
  for (const Region &region : report.regions)
    if (region.sampled)
      addCounts(all, region.sampled->counts);
  return all;
}

void addCounts(SampleCounts &total, const SampleCounts &more) {
  for (const auto &[place, count] : more)
    total[place] += count;
}

std::vector<SampleShare> sharesByLine(const Report &report, const SampleCounts &counts) {
  std::vector<SampleShare> shares;
  for (const auto &[place, count] : counts)
    shares.push_back({&report.sampling.places[place], count});
  return finished(std::move(shares), totalOf(counts));
}

std::vector<SampleShare> sharesByFunction(const Report &report, const SampleCounts &counts) {
  return grouped(sharesByLine(report, counts), /*partsInlined=*/false);
}

std::vector<SampleShare> sharesByInlined(const Report &report, const SampleCounts &counts) {
  return grouped(sharesByLine(report, counts), /*partsInlined=*/true);
}

std::string withoutFortranModule(const std::string &symbol) {
  constexpr std::string_view gnuMark = "_MOD_";
  if (const size_t mark = symbol.find(gnuMark); symbol.starts_with("__") && mark != symbol.npos)
    return symbol.substr(mark + gnuMark.size());
  const size_t mark = symbol.rfind('P'); // Fortran's own names are in lower case there.
  return symbol.starts_with("_Q") && mark != symbol.npos ? symbol.substr(mark + 1) : symbol;
}

std::string nameOf(const Place &place) {
  if (!place.inlined.empty() || !place.function.empty())
    return place.inlined.empty() ? withoutFortranModule(place.function) : place.inlined;
  return place.module.starts_with('[') ? place.module : '[' + place.module + ']';
}

std::vector<SelfPart> partsOfSelf(const Report &report, const Region &region) {
  // Anything shorter may be an accident of one run.
  constexpr Sum leastNanoseconds = 50'000'000;
  std::vector<SelfPart> parts;
  if (!wasWatched(region) || region.totals.selfNanoseconds < leastNanoseconds)
    return parts;
  double running = 1;
  const auto add = [&](const char *name, Sum nanoseconds) {
    const double share =
        std::min(double(nanoseconds) / double(region.totals.selfNanoseconds), running);
    if (share >= 0.01)
      running -= parts.emplace_back(SelfPart{name, share}).share;
  };
  add("[blocked]", region.sampled->own.blockedNanoseconds);
  add("[waiting for a CPU]", region.sampled->own.cpuWaitNanoseconds);
  add("[kernel]", region.sampled->own.kernelNanoseconds);
  for (const SampleShare &one : sharesByInlined(report, region.sampled->counts))
    parts.push_back({nameOf(*one.place), one.share * running,
                     one.place->inlined.empty() ? "" : withoutFortranModule(one.place->function)});
  return parts;
}

bool wasWatched(const Region &region) {
  constexpr double leastSeen = 0.9;
  return region.totals.threadTime() && region.sampled &&
         double(region.sampled->seenNanoseconds) >= leastSeen * double(region.totals.nanoseconds);
}

std::optional<double> cpuWaitShareOf(const Report &report) {
  const RunUsage &usage = report.usage;
  return ratio(double(usage.cpuWaitNanoseconds),
               double(usage.cpuWaitNanoseconds + usage.runNanoseconds));
}

} // namespace pragmeter
