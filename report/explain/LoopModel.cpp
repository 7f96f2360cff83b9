#include "report/explain/LoopModel.h"

#include "report/figures/Metrics.h"

namespace pragmeter {
namespace {

class Model {
public:
  Model(const Report &report, const HotLoop &loop, double threads)
      : report(report), machine(*report.hotCode), loop(loop), threads(threads) {
    for (const Stream &stream : loop.streams) {
      bytes += windowOf(stream);
      if (stream.footprint > 0 && isLive(stream))
        largest = std::max(largest, stream.footprint);
    }
    // Between two of its turns, other loops push its data out, unless it is so little that it
    // must have gone round many times in each.
    const auto isUnseen = [](const Stream &one) {
      return one.pattern == Pattern::Steady && one.footprint <= 0;
    };
    const double unseen = std::min(double(std::ranges::count_if(loop.streams, isUnseen)), 2.0);
    level = levelOf(
        bytes > machine.l2Bytes ? std::max(bytes + unseen * largest / 2, loop.rivalBytes) : bytes);
  }

  LoopLimit judge(Exclusions exclusions) const {
    if (const std::optional<LoopLimit> found = contention())
      return *found;
    if (!exclusions.misses)
      for (const auto rule : {&Model::latency, &Model::stride})
        if (const std::optional<LoopLimit> found = (this->*rule)())
          return *found;
    if (const std::optional<LoopLimit> found = exclusions.branches ? std::nullopt : branches())
      return *found;
    // Samples behind a division that has the divider to spare show a chain through memory.
    constexpr double exposedShare = 0.25;
    if (loop.readsOwnResults > 0 && loop.dividerCycles < throughputCycles() &&
        loop.behindDivisions > exposedShare * loop.samples)
      return give(Limit::Dependency, loop.behindDivisions / loop.samples);
    if (waitsForUnknownStride() || mayStreamUnseen())
      return give(Limit::Unknown, 0);
    if (const std::optional<LoopLimit> found = exclusions.misses ? std::nullopt : bandwidth())
      return *found;
    return core();
  }

private:
  LoopLimit give(Limit limit, double gain, const Stream *stream = nullptr) const {
    constexpr double mostGain = 0.95;
    return {&loop,
            limit,
            std::clamp(gain, 0.0, mostGain),
            stream,
            bytes,
            level,
            std::clamp(1 - ratio(dataCycles(), coreCycles()).value_or(0) / 2, 0.0, 1.0)};
  }

  Level levelOf(double size) const {
    for (const Level candidate : {Level::L1, Level::L2, Level::L3})
      if (size <= cacheBytes(machine, candidate, threads))
        return candidate;
    return Level::Memory;
  }

  /// In bytes a cycle, for one thread. Without measured ceilings, those of a typical server.
  double bandwidthOf(Level from) const {
    constexpr PerValue<Level, double> typical{{128, 40, 16, 7}};
    const Peak peak = report.peaks ? report.peaks->bandwidth[from] : Peak();
    if (peak.oneCore > 0 && machine.gigahertz > 0)
      return std::min(peak.oneCore, peak.allCores / threads) / machine.gigahertz;
    constexpr double coresToSaturate = 16;
    return typical[from] * (from == Level::Memory ? std::min(coresToSaturate / threads, 1.0) : 1);
  }

  /// A store fetches its line, and writes it back.
  static double trafficOf(const Stream &stream) { return stream.stores > 0 ? 2 : 1; }

  /// For a stream that was seen to creep: how much of a cache's or memory's time its new lines
  /// take.
  std::optional<double> paceOf(const Stream &stream, Level from) const {
    if (stream.advance <= 0 || stream.stride <= 0)
      return std::nullopt;
    return ratio(stream.advance * std::min(stream.fetched / stream.stride, 1.0) * trafficOf(stream),
                 bandwidthOf(from) * machine.gigahertz * machine.periodNanoseconds);
  }

  /// False if it dwells on each piece for so long that it finds nearly all in cache.
  bool isLive(const Stream &stream) const {
    constexpr double leastPace = 0.01;
    return paceOf(stream, Level::Memory).value_or(1) >= leastPace;
  }

  /// The bytes of the lines that it comes back to.
  double windowOf(const Stream &stream) const {
    if (stream.pattern != Pattern::Steady)
      return stream.footprint;
    // Its next pass may take the lines in between, so a stride spares nothing.
    return isLive(stream) ? stream.footprint : 0;
  }

  /// For a gather, whose addresses are in no register that a sample has.
  double likelyFootprint() const {
    return std::max(double(report.usage.peakBytes.value_or(0)) - bytes, 0.0) / 4;
  }

  /// Scattered, but only about a place that moves on: as the rows of a sparse matrix are.
  static bool isLocal(const Stream &stream) {
    // Neighbouring samples lie far apart, so a window that small may be smaller still.
    return stream.pattern == Pattern::Scattered &&
           ((stream.window > 0 && stream.window < stream.footprint / 5) || stream.advance > 0);
  }

  /// Each run of the loop takes so little that the loops around it must be going over tiles.
  bool isTile(const Stream &stream) const {
    constexpr double mostRows = 64, longestRow = 600;
    return level != Level::Memory && loop.trips > 0 && loop.trips <= mostRows &&
           loop.trips * stream.fetched <=
               (stream.stride > stream.fetched ? machine.l1Bytes : longestRow);
  }

  double stallShare(const Stream &stream) const { return stream.stalls / loop.samples; }

  std::optional<LoopLimit> contention() const {
    if (const double share = loop.behindAtomics / loop.samples; share >= 0.4)
      return give(Limit::Dependency, share);
    // A longer iteration has the time to fetch the line again.
    constexpr double lineTransferCycles = 50;
    return loop.sharesLines > 0 && (loop.cycles < lineTransferCycles || loop.chainInMemory > 0)
               ? std::optional(give(Limit::Latency, 0.8))
               : std::nullopt;
  }

  std::optional<LoopLimit> latency() const {
    const Stream *worst = nullptr;
    double share = 0;
    for (const Stream &stream : loop.streams) {
      const double reach = stream.footprint <= 0 ? likelyFootprint()
                           : stream.window > 0   ? std::min(stream.window, stream.footprint)
                                                 : stream.footprint;
      const bool isSlow = stream.pattern == Pattern::Chased ||
                          (reach > (loop.depth > 0 && stream.footprint > 0 ? 2 * machine.l2Bytes
                                                                           : machine.l3Bytes / 2) &&
                           !isLocal(stream));
      if (stream.pattern == Pattern::Steady || !isSlow)
        continue;
      share += stallShare(stream);
      if (!worst || stream.stalls > worst->stalls)
        worst = &stream;
    }
    constexpr double leastShare = 0.45;
    if (!worst || share < leastShare)
      return std::nullopt;
    return give(Limit::Latency, share, worst);
  }

  /// Whether it has to fetch lines of which it uses little, and they are gone before it is back.
  bool wastesLines(const Stream &stream) const {
    if (stream.stride <= 0)
      return stream.pattern == Pattern::Steady && stream.fetched > 0 &&
             likelyFootprint() > machine.l2Bytes;
    constexpr double conflictingStride = 1024, ways = 32;
    const double trips = loop.trips > 0 ? loop.trips : stream.footprint / stream.stride;
    const bool conflicts = uint64_t(stream.stride) % uint64_t(conflictingStride) == 0;
    return stream.pattern == Pattern::Steady && stream.used <= 0.4 * stream.fetched &&
           stream.footprint > machine.l1Bytes &&
           (trips * stream.fetched > machine.l1Bytes / 2 || (conflicts && trips > ways));
  }

  std::optional<LoopLimit> stride() const {
    const Stream *worst = nullptr;
    double wasted = 0, fetched = 0, share = 0;
    for (const Stream &stream : loop.streams) {
      fetched += stream.fetched;
      if (!wastesLines(stream))
        continue;
      wasted += stream.fetched - stream.used;
      share += stallShare(stream);
      if (!worst || stream.stalls > worst->stalls)
        worst = &stream;
    }
    if (!worst || wasted <= fetched / 4)
      return std::nullopt;
    const double cycles = std::max(
        dataCycles(), fetched / bandwidthOf(std::max(levelOf(worst->footprint), Level::L2)));
    if (cycles < coreCycles() && share < 0.5)
      return std::nullopt;
    return give(Limit::Stride, std::max(share, wasted / fetched), worst);
  }

  /// A stride that is kept on the stack may be one element, or a whole row.
  bool waitsForUnknownStride() const {
    double share = 0;
    for (const Stream &stream : loop.streams)
      if (stream.pattern == Pattern::Steady && stream.fetched <= 0 &&
          stream.footprint > machine.l2Bytes)
        share += stallShare(stream);
    return share > 0.5;
  }

  /// Too few samples gave an address, and it would wait for memory if its data lay there.
  bool mayStreamUnseen() const {
    double traffic = 0;
    for (const Stream &stream : loop.streams)
      traffic += stream.pattern == Pattern::Steady ? stream.fetched * trafficOf(stream) : 0;
    return std::ranges::all_of(loop.streams, std::logical_not(), &Stream::footprint) &&
           double(report.usage.peakBytes.value_or(0)) > machine.l3Bytes &&
           traffic / bandwidthOf(Level::Memory) > coreCycles();
  }

  std::optional<LoopLimit> branches() const {
    // Any instruction has its part of the samples, and in a short loop a large one.
    const double leastShare = std::clamp(2 * ratio(loop.landings, loop.instructions).value_or(1),
                                         loop.instructions < 40 ? 0.26 : 0.18, 0.5);
    const double share = loop.behindBranches / loop.samples;
    if (share < leastShare)
      return std::nullopt;
    // The samples of a wrong guess also lie on the way to the next branch.
    return give(Limit::Branches, 2 * share);
  }

  /// A short loop's chains overlap with those of its next runs.
  double chainCycles() const {
    constexpr double instructionsInFlight = 400;
    const double length = loop.trips > 0 ? loop.trips * loop.instructions : instructionsInFlight;
    return loop.chainCycles * std::min(length / instructionsInFlight, 1.0);
  }
  double throughputCycles() const {
    return std::max(
        {loop.arithmeticCycles, loop.dividerCycles, loop.accessCycles, loop.otherCycles});
  }
  double coreCycles() const {
    return std::max(throughputCycles(),
                    loop.chainCycles >= throughputCycles() ? chainCycles() : loop.cycles);
  }

  double dataCycles() const {
    double cycles = 0;
    for (const Stream &stream : loop.streams) {
      // What is small beside the rest stays in a nearer cache.
      const bool isSmall = stream.footprint > 0 && stream.footprint < largest / 8;
      const Level from = isSmall ? levelOf(2 * stream.footprint) : level;
      const double moved = stream.pattern == Pattern::Steady ? stream.fetched
                           : isLocal(stream) && !isSmall     ? stream.used
                                                             : 0;
      if (from != Level::L1 && isLive(stream) && !isTile(stream))
        cycles += moved * trafficOf(stream) / bandwidthOf(from);
    }
    return cycles;
  }

  std::optional<LoopLimit> bandwidth() const {
    if (level == Level::L1 || loop.cycles <= 0)
      return std::nullopt;
    double pace = 0, paced = 0, fetched = 0;
    for (const Stream &stream : loop.streams)
      if (stream.pattern == Pattern::Steady && isLive(stream)) {
        fetched += stream.fetched * trafficOf(stream);
        if (const std::optional<double> share = paceOf(stream, level)) {
          pace += *share;
          paced += stream.fetched * trafficOf(stream);
        }
      }
    // In a long loop, samples bunch behind the accesses only if those are slow.
    double stalls = 0, accesses = 0;
    for (const Stream &stream : loop.streams)
      if (level == Level::Memory && stream.footprint >= largest / 8) {
        stalls += stallShare(stream);
        accesses += stream.loads + stream.stores;
      }
    if (stalls > 0.5 && stalls > 3 * accesses / loop.instructions &&
        loop.chainCycles < throughputCycles())
      return give(Limit::Memory, stalls);
    // Where its speed was seen, that decides: it is far too slow, as in a blocked loop.
    constexpr double leastPace = 0.2;
    // Waiting for memory overlaps with work only in part.
    const double tolerated = level == Level::Memory ? 0.65 : 1;
    if (dataCycles() < tolerated * coreCycles() ||
        (paced > fetched / 2 && pace * fetched / paced < leastPace))
      return std::nullopt;
    return give(level == Level::Memory ? Limit::Memory : Limit::Cache,
                0.5 + std::max(0.5 - coreCycles() / dataCycles(), 0.0));
  }

  LoopLimit core() const {
    if (loop.cycles <= 0)
      return give(Limit::Unknown, 0);
    const double throughput = throughputCycles();
    const double besideDivider =
        std::max({loop.arithmeticCycles, loop.accessCycles, loop.otherCycles});
    constexpr double clearLead = 1.3, dividingShare = 0.5;
    if (chainCycles() > clearLead * throughput)
      return give(Limit::Dependency, 1 - throughput / chainCycles());
    if (loop.dividerCycles >= throughput || loop.behindDivisions > dividingShare * loop.samples)
      return give(Limit::Divider,
                  std::max(1 - besideDivider / throughput, loop.behindDivisions / loop.samples));
    constexpr double longChain = 2;
    if (loop.cycles > longChain * throughput && loop.chainCycles < throughput)
      return give(Limit::Dependency, 1 - throughput / loop.cycles);
    // On a tie in a short loop, the part that the source shows is the one to work on.
    const double tie = loop.instructions < 40 ? 0.85 : 1;
    if (!isCallBound(loop) &&
        std::max(loop.arithmeticCycles, loop.accessCycles) >= tie * throughput)
      return give(
          loop.arithmeticCycles > loop.accessCycles ? Limit::Arithmetic : Limit::LoadsStores, 0.5);
    return give(Limit::Instructions, 0.5);
  }

  const Report &report;
  const HotCode &machine;
  const HotLoop &loop;
  const double threads;
  double bytes = 0, largest = 0;
  Level level = Level::L1;
};

} // namespace

bool isCallBound(const HotLoop &loop) {
  constexpr double smallFunction = 40;
  return loop.instructions <= smallFunction * std::max(loop.calls, 1.0) &&
         (loop.calls > 0 || loop.depth == 0);
}

double cacheBytes(const HotCode &machine, Level level, double threads) {
  if (level != Level::L3)
    return level == Level::L1 ? machine.l1Bytes : machine.l2Bytes;
  return machine.l2Bytes +
         machine.l3Bytes * std::min(std::max(machine.l3Count, 1.0) / threads, 1.0);
}

LoopLimit limitOf(const Report &report, const HotLoop &loop, double threads,
                  Exclusions exclusions) {
  if (loop.samples <= 0 || report.hotCode->l2Bytes <= 0)
    return {&loop};
  return Model(report, loop, std::max(threads, 1.0)).judge(exclusions);
}

} // namespace pragmeter
