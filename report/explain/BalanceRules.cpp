// Verdicts on threads and ranks that wait for each other.
#include "report/explain/Judge.h"
#include "report/figures/Metrics.h"
#include "support/Format.h"
#include "support/Units.h"

namespace pragmeter {
namespace {

constexpr double unevenFactor = 1.25;

} // namespace

bool Judge::waitsInMpi() {
  const RankSpread &spread = region.spread;
  if (!report.sites[region.site].callsMpi)
    return false;
  if (spread.ranks > 1 && ratio(spread.minNanoseconds, spread.maxNanoseconds) < 0.5)
    return give("waiting in MPI",
                fmt::format("rank {} spends {} here and rank {} only {}, so the others probably "
                            "wait for that one",
                            spread.slowestRank, showDuration(spread.maxNanoseconds),
                            spread.fastestRank, showDuration(spread.minNanoseconds)),
                {"balance the work that comes before this call"});
  return give("communication-bound",
              "its time is in MPI, and no rank spends much less there than another",
              {"send fewer and larger messages, or overlap them with work"});
}

bool Judge::unevenThreads() {
  const Imbalance imbalance = imbalanceOf(totals);
  return region.threaded && imbalance.maxOverMean >= unevenFactor && !ranksAreUneven() &&
         give("imbalanced",
              fmt::format("its busiest thread works {}, {} times the mean of {}",
                          showDuration(imbalance.maxBusy), showNumber(imbalance.maxOverMean),
                          showDuration(imbalance.meanBusy)),
              {"if iterations differ in cost, use schedule(dynamic) or schedule(static, 1); if "
               "part of the region is serial, measure that part on its own"});
}

bool Judge::ranksAreUneven() const {
  const RankSpread &spread = balanceOf(report, region);
  return spread.ranks > 1 && ratio(spread.maxNanoseconds, spread.meanNanoseconds()) >= unevenFactor;
}

bool Judge::unevenRanks() {
  const RankSpread &spread = balanceOf(report, region);
  return ranksAreUneven() &&
         give("imbalanced",
              fmt::format("rank {} {} {}, against a mean of {}", spread.slowestRank,
                          report.measuresMpi ? "works" : "takes",
                          showDuration(spread.maxNanoseconds),
                          showDuration(spread.meanNanoseconds())),
              {"divide the work more evenly; --by=rank shows each rank's share"});
}

} // namespace pragmeter
