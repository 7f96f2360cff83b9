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

} // namespace

Sum totalOf(const SampleCounts &counts) {
  Sum total = 0;
  for (const auto &[place, count] : counts)
    total += count;
  return total;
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
  std::vector<SampleShare> shares;
  std::map<std::pair<std::string_view, std::string_view>, uint32_t> indices;
  for (const SampleShare &line : sharesByLine(report, counts)) {
    const std::pair<std::string_view, std::string_view> key(line.place->module,
                                                            line.place->function);
    const uint32_t index = intern(indices, key, shares, SampleShare{line.place});
    shares[index].count += line.count;
  }
  return finished(std::move(shares), totalOf(counts));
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
  for (const auto &[place, count, share, error] : sharesByFunction(report, region.sampled->counts))
    parts.push_back({!place->function.empty()         ? place->function
                     : place->module.starts_with('[') ? place->module
                                                      : '[' + place->module + ']',
                     share * running});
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
