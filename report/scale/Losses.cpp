// The sites that stop scaling, and why.
#include "report/explain/MpiRules.h"
#include "report/figures/Metrics.h"
#include "report/figures/Mpi.h"
#include "report/scale/Scaling.h"
#include "support/Format.h"
#include "support/Units.h"

#include <algorithm>

namespace pragmeter {
namespace {

constexpr double leastShare = 0.02; ///< Of the largest size's time, for a loss to matter.
constexpr double unevenFactor = 1.15;

/// Where MPI is measured it is a mean rank's, so that a late rank's work is lost only once: as the
/// others' waiting.
double ownTimeOf(const Report &run, const Region &region) {
  if (run.measuresMpi && region.mpi && region.totals.selfTime())
    return double(region.mpi->ownNanoseconds) / double(std::max<uint64_t>(run.ranks, 1));
  return region.totals.selfTime().value_or(0);
}

const Hotspot *find(const Report &run, const std::vector<Hotspot> &hotspots, uint64_t id) {
  const auto found = std::ranges::find(
      hotspots, id, [&](const Hotspot &hotspot) { return run.sites[hotspot.site].id; });
  return found == hotspots.end() ? nullptr : &*found;
}

/// Tries one rule after another on a site's loss. Each returns whether it gave the reason.
class LossJudge {
public:
  LossJudge(const Scaling &scaling, Loss &loss, const Hotspot &hotspot, const Hotspot *atFirst)
      : scaling(scaling), first(scaling.sizes.front()), last(scaling.sizes.back()),
        run(last.typicalRun()), loss(loss), hotspot(hotspot), atFirst(atFirst),
        region(*hotspot.paths[0]) {}

  void judge() {
    for (const auto rule :
         {&LossJudge::inMpi, &LossJudge::sharesCores, &LossJudge::isSerial, &LossJudge::isUneven,
          &LossJudge::repeatsWork, &LossJudge::hasSharedLimit, &LossJudge::staysAsLong,
          &LossJudge::cannotTell})
      if ((this->*rule)())
        return;
  }

private:
  bool give(Limit limit, std::string reason, std::vector<std::string> advice) {
    loss.limit = limit;
    loss.reason = std::move(reason);
    loss.advice = std::move(advice);
    return true;
  }
  bool give(const Explanation &why) {
    return give(why.limit, std::string(why.verdict) + ": " + why.reason, why.advice);
  }
  std::optional<double> slowdown() const { return ratio(loss.times.back(), loss.ideal); }

  bool inMpi() {
    std::optional<Explanation> why = judgeMpi(run, hotspot);
    if (why && why->limit == Limit::MpiStartup)
      why->advice = {"compare longer runs, or only the main loop, with --region NAME"};
    return why && give(*why);
  }

  bool sharesCores() {
    const std::optional<Misplacement> &found = run.usage.misplacement;
    return last.sharesCores &&
           give(Limit::CpuShared, found ? found->text : "its threads wait for a core",
                {found ? found->remedy : "run on cores that nothing else uses"});
  }

  bool isSerial() {
    const Totals &totals = region.totals;
    const bool hasWorkers = totals.callerNanoseconds < totals.nanoseconds;
    const std::optional<double> meanOverMost =
        ratio(ratio(totals.selfNanoseconds, totals.threads), totals.selfTime());
    if (last.threads <= first.threads || (region.threaded && !(hasWorkers && meanOverMost < 0.8)))
      return false;
    return give(Limit::Serial,
                fmt::format("{} runs on one thread while the other {} idle",
                            region.threaded ? "part of it" : "it",
                            last.threads == 2 ? "is" : showCount(last.threads - 1) + " are"),
                {"share its work among the threads"});
  }

  bool isUneven() {
    const Imbalance threads = imbalanceOf(region.totals);
    const RankSpread &ranks = balanceOf(run, region);
    const bool ranksAreUneven = maxOverMeanOf(ranks) >= unevenFactor;
    if (ranksAreUneven && !run.measuresMpi)
      return give(Limit::Imbalance,
                  fmt::format("rank {} takes {}, against a mean of {}", ranks.slowestRank,
                              showDuration(ranks.maxNanoseconds),
                              showDuration(ranks.meanNanoseconds())),
                  {"divide the work more evenly among the ranks"});
    return region.threaded && !ranksAreUneven && threads.maxOverMean >= unevenFactor &&
           give(Limit::Imbalance,
                fmt::format("its busiest thread works {} times the mean",
                            showNumber(threads.maxOverMean)),
                {"divide the work more evenly, as with schedule(dynamic)"});
  }

  bool repeatsWork() {
    if (!atFirst)
      return false;
    const auto growthOf = [&](auto amountOf) {
      const auto sumOf = [&](const Hotspot &one) {
        double sum = 0;
        for (const Region *path : one.paths)
          sum += amountOf(path->totals);
        return sum;
      };
      return ratio(sumOf(hotspot), sumOf(*atFirst) * (scaling.isWeak ? last.ideal : 1));
    };
    const std::optional<double> flops =
        growthOf([](const Totals &totals) { return amountOf(totals.flops).value_or(0); });
    const std::optional<double> growth = flops ? flops : growthOf([](const Totals &totals) {
      return double(totals.known(totals.iterations).value_or(0));
    });
    const std::optional<double> explained = ratio(growth, slowdown());
    return growth >= unevenFactor && explained > 0.7 && explained < 1.5 &&
           give(Limit::Serial,
                fmt::format("all cores together do {} times the {} that they should, so they "
                            "repeat work",
                            showNumber(growth), flops ? "FLOPs" : "iterations"),
                {"divide that work, or do it once and share the result"});
  }

  bool hasSharedLimit() {
    const std::optional<Explanation> &why = hotspot.explanation;
    constexpr Limit shared[] = {Limit::Memory, Limit::Cache,  Limit::Stride,  Limit::Blocked,
                                Limit::System, Limit::Device, Limit::Overhead};
    return why && std::ranges::find(shared, why->limit) != std::end(shared) && give(*why);
  }

  bool staysAsLong() {
    const std::optional<double> change = ratio(loss.times.back(), loss.times.front());
    return !scaling.isWeak && last.ideal > 1 && change > 0.85 && change < 1.15 &&
           give(Limit::Serial, "it takes as long on more cores, as if each did all of its work",
                {"divide its work, unless it waits for what the cores share, such as memory"});
  }

  bool cannotTell() {
    if (!atFirst)
      return give(Limit::Unknown, "the smallest run does not come here", {});
    return give(Limit::Unknown,
                fmt::format("it takes {} times as long as it should, and no figure shows why",
                            showNumber(slowdown())),
                {"cores share memory bandwidth and caches, so try fewer on each node; a build "
                 "with --work shows whether its work grows"});
  }

  const Scaling &scaling;
  const RunSize &first, &last;
  const Report &run;
  Loss &loss;
  const Hotspot &hotspot;
  const Hotspot *atFirst;
  const Region &region;
};

} // namespace

void Scaling::findLosses() {
  std::map<uint64_t, Loss> bySite;
  Loss outside{std::nullopt, {}};
  for (size_t index = 0; index < sizes.size(); ++index) {
    const Report &run = sizes[index].typicalRun();
    const std::vector<bool> counts = regionsThatCount(run);
    double rest = region.empty() ? double(run.nanoseconds) : 0;
    for (const Region &one : run.regions) {
      if (!counts[&one - run.regions.data()])
        continue;
      Loss &loss = bySite[run.sites[one.site].id];
      loss.site = run.sites[one.site];
      loss.times.resize(sizes.size());
      loss.times[index] += ownTimeOf(run, one);
      rest -= ownTimeOf(run, one);
    }
    outside.times.push_back(std::max(rest, 0.0));
  }

  const RunSize &last = sizes.back();
  const auto keepIfLarge = [&](Loss &loss) {
    loss.ideal = loss.times.front() / (isWeak ? 1 : last.ideal);
    loss.share = loss.lost() / last.times[(last.times.size() - 1) / 2];
    if (loss.share >= leastShare)
      losses.push_back(std::move(loss));
  };
  for (auto &[id, loss] : bySite)
    keepIfLarge(loss);
  keepIfLarge(outside);
  std::ranges::sort(losses, std::greater(), &Loss::share);

  const Report &smallest = sizes.front().typicalRun(), &largest = last.typicalRun();
  const std::vector<Hotspot> before = hotspotsOf(smallest), after = explain(largest);
  for (Loss &loss : losses)
    if (const Hotspot *hotspot = loss.site ? find(largest, after, loss.site->id) : nullptr) {
      LossJudge(*this, loss, *hotspot, find(smallest, before, loss.site->id)).judge();
    } else {
      loss.reason = "no region encloses this time";
      loss.advice = {"build with --auto=functions, or mark more regions"};
    }
}

} // namespace pragmeter
