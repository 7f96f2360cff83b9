// What hardware counters and counted work say. Counted bytes cannot tell which cache held the data,
// so on their own they decide only plain cases.
#include "report/explain/Judge.h"
#include "report/figures/CountedTotals.h"
#include "report/figures/Metrics.h"
#include "report/figures/Roofline.h"
#include "support/Format.h"
#include "support/Units.h"

namespace pragmeter {
namespace {

constexpr double cacheLineBytes = 64, mispredictionCycles = 15;
constexpr double nearBandwidth = 0.5, nearCompute = 0.4;

/// The part of the cycles that mispredictions took.
std::optional<double> mispredictedShare(const Own &own) {
  const std::optional<double> each =
      ratio(own.counter(events::branchMisses), own.counter(events::cycles));
  return each ? std::optional(std::min(*each * mispredictionCycles, 1.0)) : std::nullopt;
}

} // namespace

Exclusions Judge::exclusions() const {
  constexpr double fewMissesPerCycle = 0.002, littleMispredicted = 0.1;
  return {ratio(own.counter(events::l1Misses), own.counter(events::cycles)).value_or(1) <
                  fewMissesPerCycle &&
              !own.counter(events::l3Misses).value_or(0),
          mispredictedShare(own).value_or(1) < littleMispredicted};
}

/// The last cache's misses are real DRAM traffic. But they are only a lower bound: on Intel's
/// servers they leave out prefetches and write-backs.
Judge::Ruling Judge::byCounters() const {
  constexpr double muchMispredicted = 0.35;
  if (const std::optional<double> share = mispredictedShare(own); share >= muchMispredicted)
    return Explanation{Limit::Branches,
                       "branch-bound",
                       "its mispredicted branches take about " + showPercent(share) +
                           " of its cycles",
                       {advice::onBranches},
                       *share};
  const std::optional<double> misses = own.counter(events::l3Misses);
  const std::optional<Ceilings> ceilings = ceilingsOf(report, region);
  const auto limits = limitsOfLoops();
  // The machine code tells why they miss.
  if (!misses || !ceilings || !report.peaks || hotspot.selfNanoseconds <= 0 ||
      limits.contains(Limit::Stride) || limits.contains(Limit::Latency))
    return std::nullopt;
  const double traffic = cacheLineBytes * *misses / hotspot.selfNanoseconds,
               peak = ceilings->bandwidth[Level::Memory];
  if (traffic >= nearBandwidth * peak)
    return Explanation{Limit::Memory,
                       "memory-bound",
                       fmt::format("its L3 misses move at least {} GB/s, {} of what memory gives",
                                   showNumber(traffic), showPercent(traffic / peak)),
                       {advice::onMemory},
                       0.5};
  // So only its own loads and stores, if all were counted, can show that it does not stream.
  // A store may move its line twice.
  const double moved = own.ops ? bytesIn(*own.ops) / hotspot.selfNanoseconds : 0;
  const double waiting = *misses * report.peaks->latency.oneCore / own.time;
  if (!own.ops || count(Op::UncountedCalls) > 0 || 2 * moved >= nearBandwidth * peak ||
      waiting < 0.5 ||
      ratio(own.counter(events::cycles), own.counter(events::instructions)).value_or(0) <= 2)
    return std::nullopt;
  return Explanation{Limit::Latency,
                     "latency-bound",
                     fmt::format("it misses L3 every {}, and its loads and stores need only {} of "
                                 "memory's bandwidth",
                                 showDuration(ratio(own.time, misses)), showPercent(moved / peak)),
                     {advice::onChasing},
                     std::min(waiting, 0.9)};
}

Judge::Ruling Judge::promotes() const {
  constexpr double muchPromoted = 0.25;
  const double share = shareOf(FindingKind::Promotion);
  const Cause *first = causeOf(FindingKind::Promotion, 0);
  if (share < muchPromoted || !first)
    return std::nullopt;
  return Explanation{
      Limit::Arithmetic,
      "hidden FP64",
      "about " + showPercent(share) +
          " of its arithmetic is on floats that a literal or a call turns into doubles",
      {fmt::format("stay in single precision: at line {}, {}; rounding will differ slightly",
                   first->finding->line, first->finding->fix)},
      0.75 * share};
}

Judge::Ruling Judge::byCountedWork() const {
  if (!limitsOfLoops().empty())
    return std::nullopt;
  const double busy = own.time * own.runningShare();
  const bool isWhole = own.ops && count(Op::UncountedCalls) <= 0;
  // The most nanoseconds that each takes, when it is what the code waits for.
  constexpr double slowestDivision = 4, slowestMathCall = 40, slowestLoad = 400;
  const double lanes = vectorShareOf(report, region.totals) > 0.5
                           ? vectorBitsOf(report, region.totals).value_or(64) / 64
                           : 1;
  if (const double divisions = count(Op::Divisions);
      isWhole && divisions > 0 && busy / divisions <= slowestDivision / lanes)
    return Explanation{Limit::Divider,
                       "compute-bound",
                       "it divides or takes a root every " + showNumber(busy / divisions) +
                           " ns, which is about as fast as that goes",
                       {std::string("take fewer roots; ") + advice::onDivisions},
                       0.75};
  constexpr double mostOtherLoads = 16 * sizeof(void *), mostFlops = 16;
  if (const double steps = count(Op::ChasedLoads);
      isWhole && steps > 0 && count(Op::Loaded) <= mostOtherLoads * steps &&
      flopsIn(*own.ops) <= mostFlops * steps && count(Op::MathCalls) < steps / 2 &&
      busy / steps <= slowestLoad)
    return Explanation{Limit::Latency,
                       "latency-bound",
                       "each load waits for the one that gives its address, " +
                           showDuration(busy / steps) + " a step",
                       {advice::onChasing},
                       0.9};
  if (const double calls = count(Op::MathCalls);
      isWhole && calls > 0 && busy / calls <= slowestMathCall)
    return Explanation{Limit::Library,
                       "compute-bound",
                       "it calls the math library every " + showNumber(busy / calls) +
                           " ns, which is about what a call takes",
                       {adviceOnLibrary({"libm.so", {}, {}, {}})},
                       0.75};

  // A roofline includes nested regions.
  const std::optional<Roofline> roof = rooflineOf(report, region);
  if (!roof || region.totals.selfNanoseconds * 10 < region.totals.nanoseconds * 9)
    return std::nullopt;
  if (!roof->level && roof->share >= nearCompute)
    return Explanation{Limit::Arithmetic,
                       "compute-bound",
                       fmt::format("it reaches {} of the peak of {} GFLOP/s",
                                   showPercent(roof->share), showNumber(roof->peak)),
                       {"do fewer operations, or use single precision where it is enough"},
                       0.5};
  // Both the process and one call must outgrow any cache.
  constexpr double largestCache = 128e6;
  if (roof->level == Level::Memory && roof->share >= nearBandwidth &&
      double(report.usage.peakBytes.value_or(0)) > largestCache &&
      ratio(region.totals.bytes.amount, region.totals.calls) > largestCache)
    return Explanation{
        Limit::Memory,
        "memory-bound",
        fmt::format("it loads and stores {} GB/s, {} of the {} GB/s that memory gives",
                    showNumber(byteRateOf(region, region.totals)), showPercent(roof->share),
                    showNumber(roof->peak)),
        {advice::onMemory},
        0.5};
  return std::nullopt;
}

} // namespace pragmeter
