// Verdicts that compare a region's work with what the machine can do.
#include "report/explain/Judge.h"
#include "report/figures/CountedTotals.h"
#include "report/figures/Metrics.h"
#include "support/Format.h"
#include "support/Units.h"

#include <algorithm>

namespace pragmeter {
namespace {

constexpr double nearBandwidth = 0.5, nearCompute = 0.4;
constexpr double muchPromoted = 0.25;
constexpr double cacheLineBytes = 64;
constexpr double slowestMathCall = 40; // Nanoseconds.

} // namespace

/// The last cache's misses are real DRAM traffic, which counted bytes are not. But they are only a
/// lower bound: on Intel's servers they leave out prefetches and write-backs.
bool Judge::byMisses() {
  const std::optional<Sum> misses = totals.counter(indexOfEvent(report.events, events::l3Misses));
  const std::optional<double> missRate = rateOf(region, misses);
  if (!missRate || !ceilings || !report.peaks)
    return false;
  const double traffic = cacheLineBytes * *missRate, peak = ceilings->bandwidth[Level::Memory];
  if (traffic >= nearBandwidth * peak)
    return boundByMemory(fmt::format("its L3 misses move at least {} GB/s, {} of what memory gives",
                                     showNumber(traffic), showPercent(traffic / peak)));
  // So only its own loads and stores, if all were counted, can show that it does not stream.
  // A store may move its line twice.
  const std::optional<double> moved = bytesArePartial(totals) ? std::nullopt : byteRate();
  return moved && 2 * *moved < nearBandwidth * peak &&
         double(misses.value_or(0)) * report.peaks->latency.oneCore >= busy / 2 &&
         metric("cpi") > 2 &&
         boundByLatency(fmt::format("it misses L3 every {}, and its loads and stores need only {} "
                                    "of memory's bandwidth",
                                    showDuration(ratio(busy, misses)), showPercent(*moved / peak)));
}

bool Judge::boundByMemory(std::string reason) {
  return give("memory-bound", std::move(reason),
              {"move fewer bytes: fuse loops over the same arrays, block for a faster cache, or "
               "use a smaller type"});
}

bool Judge::boundByLatency(std::string reason) {
  return give("latency-bound", std::move(reason),
              {"store the nodes in the order of their visits, or follow several chains at once"});
}

/// The share of the arithmetic units' time, at the width that the code uses them.
double Judge::issueShare() const {
  if (!ceilings || !report.peaks)
    return 0;
  const double share = flopRate().value_or(0) / ceilings->compute;
  const std::optional<double> vectorised = vectorShareOf(report, totals);
  if (!vectorised || !countedPart(totals, Op::Fp32))
    return share;
  const double widest = report.peaks->vectorBits;
  const double scalarBits = count(Op::Fp32) > count(Op::Fp64) ? 32 : 64;
  return share *
         ((1 - *vectorised) * widest / scalarBits +
          *vectorised * widest / std::min(widest, vectorBitsOf(report, totals).value_or(widest)));
}

/// Whether the vectoriser found that its iterations depend on each other.
bool Judge::runsInOrder() const {
  return std::ranges::any_of(result.findings, [](const Explanation::Cause &cause) {
    const auto mentions = [&](const char *words) {
      return cause.finding->text.find(words) != std::string::npos;
    };
    return cause.share >= 0.5 &&
           std::ranges::any_of(std::array{"reorder floating", "unsafe dependent", "as reduction"},
                               mentions);
  });
}

bool Judge::divides() {
  constexpr double slowestDivision = 4; // Nanoseconds for an instruction, when they overlap.
  const double divisions = count(Op::Divisions);
  const double lanes =
      vectorShareOf(report, totals) > 0.5 ? vectorBitsOf(report, totals).value_or(64) / 64 : 1;
  return roof && divisions > 0 && busy / divisions <= slowestDivision / lanes &&
         give("compute-bound",
              "it divides or takes a root every " + showNumber(busy / divisions) +
                  " ns, which is about as fast as that goes",
              {"multiply by reciprocals, and take divisions out of inner loops"});
}

bool Judge::nearBandwidthOf(Level level) {
  // Beyond L1, a store may first have to fetch its line.
  const double traffic =
      1 + (level == Level::L1
               ? 0
               : ratio(countedPart(totals, Op::Stored), amountOf(totals.bytes)).value_or(0));
  if (!roof || roof->level != level || roof->share * traffic < nearBandwidth ||
      roof->share <= issueShare())
    return false;
  if (level != Level::L1 && runsInOrder())
    return give("cannot tell",
                fmt::format("it moves {} GB/s, near what {} gives, but operations that wait for "
                            "each other are as slow from any cache",
                            showNumber(byteRate()), roof->name()),
                {"if its data fits in cache, see to the loop below; PRAGMETER_EVENTS=cache tells "
                 "whether it does"});
  return boundByMemory(fmt::format("it loads and stores {} GB/s, {} of the {} GB/s that {} gives{}",
                                   showNumber(byteRate()), showPercent(roof->share),
                                   showNumber(roof->peak), roof->name(),
                                   level == Level::L1 ? "" : ", if its data lies that far out"));
}

bool Judge::nearMainMemory() {
  return promotedShare < muchPromoted && nearBandwidthOf(Level::Memory);
}

bool Judge::promotes() {
  if (promotedShare >= muchPromoted && roof && roof->level == Level::Memory &&
      roof->share >= nearBandwidth)
    result.advice.emplace_back("it also runs near the speed of memory; if its data is in no "
                               "cache, FP32 alone will gain little");
  return promotedShare >= muchPromoted &&
         give("hidden FP64",
              "about " + showPercent(std::min(promotedShare, 1.0)) +
                  " of its arithmetic is on floats that a literal or a call turns into doubles",
              {"make the changes below; rounding will differ slightly"});
}

bool Judge::nearCeiling() {
  if (roof && roof->level && nearBandwidthOf(*roof->level))
    return true;
  if (issueShare() < nearCompute || !ceilings)
    return false;
  const double share = flopRate().value_or(0) / ceilings->compute;
  if (share > impossibleShare)
    return false;
  const bool narrow = issueShare() > 1.5 * share;
  return give("compute-bound",
              fmt::format("it reaches {} of the peak of {} GFLOP/s{}", showPercent(share),
                          showNumber(ceilings->compute),
                          narrow ? ", which is most of what its narrow operations allow" : ""),
              {narrow ? "use the widest vectors: build with -march=native, and see that its loops "
                        "vectorise"
                      : "do fewer operations, or use FP32 where it is enough"});
}

bool Judge::chasesPointers() {
  const double steps = count(Op::ChasedLoads);
  constexpr double mostLatencies = 4, mostOtherLoads = 16 * sizeof(void *), mostFlops = 16;
  return roof && report.peaks && ops && steps > 0 && count(Op::Loaded) <= mostOtherLoads * steps &&
         double(flopsIn(*ops)) <= mostFlops * steps && count(Op::MathCalls) < steps / 2 &&
         busy / steps <= mostLatencies * report.peaks->latency.allCores &&
         boundByLatency(fmt::format("each load waits for the one that gives its address, {} a "
                                    "step; memory's latency is {}",
                                    showDuration(busy / steps),
                                    showDuration(report.peaks->latency.oneCore)));
}

bool Judge::inMathLibrary() {
  const double calls = count(Op::MathCalls);
  return calls > 0 && !flopsArePartial(totals) && busy / calls <= slowestMathCall &&
         give("compute-bound",
              "it calls the math library every " + showNumber(busy / calls) +
                  " ns, which is about what a call takes",
              {"take calls out of inner loops, or vectorise them with -fno-math-errno "
               "-fveclib=libmvec"});
}

/// Memory cannot be the limit, even if every word of it missed every cache.
bool Judge::onlyComputes() {
  constexpr double slowestOperation = 20; // Nanoseconds.
  return roof && report.peaks && ops && !roof->level &&
         totals.bytes.amount / sizeof(float) * report.peaks->latency.allCores < busy / 2 &&
         totals.flops.amount * slowestOperation > busy &&
         give("compute-bound",
              "it hardly touches memory, yet reaches only " + showPercent(roof->share) +
                  " of the peak: its operations wait for each other, or are divisions",
              {"keep several independent sums, and multiply by reciprocals"});
}

} // namespace pragmeter
