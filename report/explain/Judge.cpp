#include "report/explain/Judge.h"

#include "report/explain/MpiRules.h"
#include "report/figures/CountedTotals.h"
#include "report/figures/Metrics.h"
#include "report/figures/Roofline.h"
#include "report/figures/Sampled.h"
#include "support/Format.h"
#include "support/Units.h"

#include <algorithm>

namespace pragmeter {

Judge::Judge(const Report &report, const Hotspot &hotspot)
    : report(report), hotspot(hotspot), site(report.sites[hotspot.site]), region(*hotspot.paths[0]),
      own(report, hotspot), flags(report, site), causes(findCauses()) {}

Explanation Judge::judge() const {
  Ruling ruling;
  for (const auto rule : {&Judge::tooSmall, &Judge::onDevice, &Judge::sharesCores, &Judge::inMpi,
                          &Judge::unevenThreads, &Judge::runsAlone, &Judge::unevenRanks})
    if (!ruling)
      ruling = (this->*rule)();
  Explanation result = ruling ? *ruling : ofItsWork();
  if (result.limit == Limit::Imbalance || result.limit == Limit::Serial ||
      (result.limit == Limit::CpuShared && !site.callsMpi))
    if (const Explanation work = ofItsWork(); work.limit != Limit::Unknown && !work.advice.empty())
      result.advice.push_back(work.advice[0]);
  if (!site.callsMpi) {
    const std::vector<std::string> first = figures();
    result.figures.insert(result.figures.begin(), first.begin(), first.end());
  }
  result.findings = causes;
  return result;
}

Explanation Judge::ofItsWork() const {
  // With less, its time is a mixture, and no one change would do much.
  constexpr double leastShare = 0.33, leastToName = 0.25;
  const double running = own.runningShare();
  const double working = running + own.blockedShare() + own.kernelShare();
  std::vector<std::pair<double, Explanation>> found;
  const auto weigh = [&](double share, auto rule) {
    if (share > 0 && share >= leastToName * working)
      found.emplace_back(share / working, rule());
  };
  weigh(own.blockedShare(), [&] { return blocked(); });
  weigh(own.kernelShare(), [&] { return inKernel(); });
  std::map<Owner, double> owners =
      totalOf(own.samples) >= fewestSamples / 2 ? own.runningByOwner() : std::map<Owner, double>();
  weigh(owners[Owner::OpenMp], [&] { return inOpenMp(); });
  weigh(owners[Owner::Library], [&] { return inLibraries(); });
  weigh(owners[Owner::Pragmeter], [&] { return measuring(sampledShare(Owner::Pragmeter)); });
  if (found.empty())
    if (const Ruling counted = byCounters())
      return *counted;
  for (const auto &[limit, loops] : limitsOfLoops()) {
    double share = 0;
    for (const LoopLimit &one : loops)
      share += one.loop->share;
    if (limit != Limit::Unknown)
      weigh(own.sampledShare() * share, [&] {
        Explanation explanation = ofLoops(loops);
        explanation.gain *= std::min(own.sampledShare() * share / working, 1.0);
        return explanation;
      });
  }
  std::ranges::sort(found, {},
                    [](const auto &one) { return std::pair(-one.first, one.second.limit); });
  Ruling ruling;
  if (!found.empty() && found[0].first >= leastShare) {
    ruling = found[0].second;
    for (const auto &[share, other] : std::span(found).subspan(1)) {
      ruling->reason += fmt::format("; its next limit is {}", limitNames[other.limit]);
      if (!other.advice.empty() && !std::ranges::count(ruling->advice, other.advice[0]))
        ruling->advice.push_back(other.advice[0]);
    }
  }
  for (const auto rule : {&Judge::promotes, &Judge::byCountedWork})
    if (!ruling)
      ruling = (this->*rule)();
  return ruling ? *ruling : cannotTell();
}

double Judge::threadsOnHost() const {
  const double hosts = double(std::max<uint64_t>(report.hosts, 1));
  const double sideBySide = ratio(region.totals.time(), elapsedTimeOf(region)).value_or(1);
  return std::max(double(region.totals.threads) * sideBySide / hosts, 1.0);
}

std::vector<Judge::Cause> Judge::findCauses() const {
  constexpr double leastShare = 0.1;
  std::vector<Cause> found;
  for (const auto [number, weight] : own.ops ? own.findings : std::vector<FindingWeight>()) {
    const Finding &finding = report.findings[number];
    const bool promotion = finding.kind == FindingKind::Promotion;
    const double all = flopsIn(*own.ops) + (promotion ? count(Op::MathCalls) : bytesIn(*own.ops));
    const double share = std::clamp(ratio(weight, all).value_or(0), 0.0, 1.0);
    // Weights are sampled, and a site with next to no work of its own may get a neighbour's.
    if (share >= leastShare / (promotion ? 5 : 1) && weight <= 4 * all)
      found.push_back({&finding, share});
  }
  std::ranges::sort(found, {},
                    [](const Cause &cause) { return std::pair(-cause.share, cause.finding); });
  return found;
}

const Judge::Cause *Judge::causeOf(FindingKind kind, double leastShare) const {
  const auto found =
      std::ranges::find(causes, kind, [](const Cause &cause) { return cause.finding->kind; });
  return found != causes.end() && found->share >= leastShare ? &*found : nullptr;
}

double Judge::shareOf(FindingKind kind) const {
  double share = 0;
  for (const Cause &cause : causes)
    share += cause.finding->kind == kind ? cause.share : 0;
  return std::min(share, 1.0);
}

std::string Judge::copyClause() const {
  const Cause *copy = causeOf(FindingKind::Copy, 0);
  return copy ? fmt::format("; on line {}, {}", copy->finding->line, copy->finding->text) : "";
}

std::vector<std::string> Judge::figures() const {
  std::vector<std::string> all;
  const auto add = [&](std::optional<double> value, const std::string &text) {
    if (value)
      all.push_back(text);
  };
  const Totals &totals = region.totals;
  const auto atLeast = [](bool partial) { return partial ? "at least " : ""; };
  const std::optional<double> flopRate = flopRateOf(region, totals),
                              byteRate = byteRateOf(region, totals),
                              vectorised = vectorShareOf(report, totals),
                              bits = vectorBitsOf(report, totals);
  add(flopRate, atLeast(flopsArePartial(totals)) + showNumber(flopRate) + " GFLOP/s");
  add(byteRate, atLeast(bytesArePartial(totals)) + showNumber(byteRate) + " GB/s");
  add(intensityOf(totals), showNumber(intensityOf(totals)) + " FLOP/B");
  add(vectorised,
      showPercent(vectorised) + " vectorised" + (bits ? " at " + showNumber(bits) + " bits" : ""));
  for (const Metric &known : counterMetrics(report))
    add(known.of(region),
        std::string(known.heading) + ' ' +
            (known.kind == Metric::Kind::Fraction ? showPercent(known.of(region))
                                                  : showNumber(known.of(region))));
  if (region.spread.ranks > 1)
    all.push_back(showCountOf(region.spread.ranks, "rank", "ranks"));
  if (region.threaded && !region.pooled)
    all.push_back(showCountOf(totals.threads, "thread", "threads"));
  for (const std::string &figure : systemFigures())
    all.push_back(figure);
  return all;
}

Judge::Ruling Judge::tooSmall() const {
  double cost = 0;
  for (const Region *path : hotspot.paths)
    cost += path->costNanoseconds;
  const double share = ratio(cost, own.time).value_or(0);
  // With less, the samples may still tell what else limits it.
  const double leastShare = totalOf(own.samples) >= fewestSamples ? 0.33 : 0;
  return isDistorted(region) && share >= leastShare ? Ruling(measuring(share)) : std::nullopt;
}

Explanation Judge::measuring(double share) const {
  Sum calls = 0;
  for (const Region *path : hotspot.paths)
    calls += path->measuredCalls;
  return {Limit::Overhead,
          "too small to measure",
          fmt::format("measuring its {} takes about {} of its time",
                      showCountOf(calls, "call", "calls"), showPercent(std::min(share, 1.0))),
          {site.automatic
               ? "leave out the smallest regions, with the filter that --suggest-filter writes"
               : "move the directive out to an enclosing loop"},
          std::min(share, 1.0)};
}

Judge::Ruling Judge::inMpi() const { return judgeMpi(report, hotspot); }

Explanation Judge::cannotTell() const {
  Explanation result{Limit::Unknown, "cannot tell", {}, {}};
  const bool hasLoops = !limitsOfLoops().empty();
  if (!report.sampling.isOn() && !isTooShort(report)) {
    result.reason = "the run has no samples";
    if (!own.ops)
      result.advice.emplace_back("leave PRAGMETER_HOTSPOTS on, where the system allows sampling");
  } else if (totalOf(own.samples) < fewestSamples) {
    result.reason = "it ran too briefly for samples to show why";
    result.advice.emplace_back("run for longer, so that it takes 0.2 s or more");
  } else if (limitsOfLoops().contains(Limit::Unknown)) {
    result.reason = "its samples do not show where its data lies, or what it needs of the core";
    result.advice.emplace_back("run for longer, or count with PRAGMETER_EVENTS=cpi,cache,branch");
  } else if (hasLoops) {
    result.reason = "no one limit has a third of its time";
    result.advice.emplace_back(site.automatic
                                   ? "give its inner loops regions, with --loop-depth or directives"
                                   : "give its parts regions of their own");
  } else {
    result.reason = "its machine code could not be analysed";
    result.advice.emplace_back("count with PRAGMETER_EVENTS=cpi,cache,branch");
  }
  return result;
}

} // namespace pragmeter
