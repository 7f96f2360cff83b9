#include "report/diff/SiteCosts.h"

#include "report/figures/CountedTotals.h"
#include "report/figures/Metrics.h"
#include "report/figures/Sampled.h"

namespace pragmeter {
namespace {

/// What `of` gives for the path, less what it gives for those inside it.
std::optional<double> ownPart(size_t run, const CallPath &path, const auto &of) {
  const Region &region = *path.runs[run];
  // --flat has taken the regions inside it away, but not their figures.
  constexpr double nearlyAll = 0.9;
  if (path.children.empty() &&
      double(region.totals.selfNanoseconds) < nearlyAll * double(region.totals.nanoseconds))
    return std::nullopt;
  std::optional<double> own = of(region);
  for (const CallPath *inner : path.children)
    if (own && inner->runs[run])
      *own -= of(*inner->runs[run]).value_or(0);
  return own && *own < 0 ? std::nullopt : own;
}

std::optional<double> forAThread(const Region &region, std::optional<double> nanoseconds) {
  return ratio(nanoseconds, region.totals.threads);
}

} // namespace

SiteCosts::SiteCosts(const Side &side, const std::vector<const CallPath *> &paths)
    : side(side), paths(paths) {
  for (size_t run = 0; run < side.runs.size(); ++run) {
    std::optional<double> sum;
    for (const CallPath *path : paths)
      if (const Region *region = path->runs[run]; region && region->totals.rows) {
        const std::optional<double> self = seconds(region->totals.selfTime());
        if (!self) {
          selfSeconds.clear();
          return;
        }
        sum = sum.value_or(0) + *self;
      }
    if (sum)
      selfSeconds.push_back(*sum);
  }
}

std::optional<double> SiteCosts::mean(const Part &part) const {
  double sum = 0;
  for (const CallPath *path : paths)
    for (size_t run = 0; run < side.runs.size(); ++run)
      if (path->runs[run] && path->runs[run]->totals.rows) {
        const std::optional<double> amount = part(run, *path);
        if (!amount)
          return std::nullopt;
        sum += *amount;
      }
  return ratio(sum, selfSeconds.size());
}

std::optional<double> SiteCosts::count(std::string_view name) const {
  return mean([&](size_t run, const CallPath &path) -> std::optional<double> {
    const Figure &figure = *side.figures[run].find(name);
    const auto of = [&](const Region &r) { return std::optional<double>(figure.of(r).number); };
    const Region &region = *path.runs[run];
    const bool isWork = name == "flops" || name == "bytes";
    if (!figure.addsUp || (name == "flops" && region.totals.declaresFlops) ||
        (name == "bytes" && region.totals.declaresBytes))
      return of(region);
    // A sum of the clauses inside it says nothing of its own code.
    return isWork && !countsOf(region.totals) ? std::nullopt : ownPart(run, path, of);
  });
}

std::optional<double> SiteCosts::counted(Op op) const {
  return mean([&](size_t run, const CallPath &path) -> std::optional<double> {
    if (!countsOf(path.runs[run]->totals) || side.runs[run].countedBeforeLto)
      return std::nullopt;
    return ownPart(run, path, [&](const Region &r) {
      return std::optional(r.totals.counted ? double(r.totals.counted->ops[op]) : 0);
    });
  });
}

std::optional<double> SiteCosts::systemTime(Sum SystemCostsOf<Sum>::*cost) const {
  return mean([&](size_t run, const CallPath &path) {
    const Region &region = *path.runs[run];
    return wasWatched(region) ? forAThread(region, double(region.sampled->own.*cost))
                              : std::nullopt;
  });
}

std::optional<double> SiteCosts::waitTime() const {
  return mean([&](size_t run, const CallPath &path) {
    return forAThread(*path.runs[run],
                      ownPart(run, path, [](const Region &r) { return r.totals.waitTime(); }));
  });
}

std::map<Finding, double> SiteCosts::findings() const {
  std::map<Finding, double> shares;
  PerValue<FindingKind, double> totals{};
  for (const CallPath *path : paths)
    for (size_t run = 0; run < side.runs.size(); ++run)
      for (size_t i = 0; path->runs[run] && i < path->runs[run]->findings.size(); ++i) {
        const auto [index, weight] = path->runs[run]->findings[i];
        const Finding &finding = side.runs[run].findings[index];
        shares[finding] += weight;
        totals[finding.kind] += weight;
      }
  for (auto &[finding, share] : shares)
    share = ratio(share, totals[finding.kind]).value_or(0);
  return shares;
}

std::optional<SiteCosts::Sampled> SiteCosts::sampled() const {
  Sampled result;
  for (size_t run = 0; run < side.runs.size(); ++run) {
    const Sampling &sampling = side.runs[run].sampling;
    if (!sampling.isOn())
      return std::nullopt;
    for (const CallPath *path : paths) {
      if (!path->runs[run] || !path->runs[run]->sampled)
        continue;
      for (const auto &[index, count] : path->runs[run]->sampled->counts) {
        const Place &place = sampling.places[index];
        if (place.module == unwatchedName)
          continue;
        Code &code = sampling.isInProgram(place) ? result.functions[place.function]
                                                 : result.libraries[place.module];
        result.samples += double(count);
        code.samples += double(count);
        code.functions[place.function] += double(count);
      }
    }
  }
  return result;
}

} // namespace pragmeter
