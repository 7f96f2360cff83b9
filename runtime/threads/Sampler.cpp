#include "runtime/threads/Sampler.h"

#include "runtime/system/Clock.h"
#include "runtime/threads/ThreadState.h"

#include <algorithm>
#include <utility>

namespace pragmeter {
namespace {

constexpr uint64_t callsTimedFirst = 1000;
/// Timing may take one part in so many of a region's time.
constexpr uint64_t timingShare = 100;
constexpr uint64_t mostOdds = 255;
/// Calls that come so many clock pairs apart, about a millisecond, are all timed.
constexpr uint64_t rareInterval = 50'000;
constexpr uint64_t fraction = 16, memory = 64;

constinit Relaxed<uint64_t> clockPairTicks = 0;

Sampler &samplerOf(const ThreadState &thread, const Node &node) {
  return *reinterpret_cast<Sampler *>(reinterpret_cast<char *>(const_cast<Node *>(&node) + 1) +
                                      thread.bytesAfterNode());
}

uint32_t drawUpTo(uint32_t most, uint64_t &state) {
  state = state * 6364136223846793005 + 1442695040888963407;
  return (state >> 32) * (most + 1) >> 32;
}

void weigh(Sampler &sampler, uint64_t ticks) {
  const uint64_t typical = sampler.typical / fraction;
  const uint64_t deviation = std::min<uint64_t>(
      sampler.odds * (std::max(ticks, typical) - std::min(ticks, typical)) / fraction, INT32_MAX);
  sampler.weight += sampler.odds;
  sampler.weightedTicks += sampler.odds * ticks;
  sampler.squaredDeviations =
      std::min<uint64_t>(sampler.squaredDeviations + deviation * deviation, INT64_MAX);
}

} // namespace

void beginSampling(ThreadState &thread, Node &node) {
  if (!clockPairTicks)
    clockPairTicks = uint64_t(ticksPerClockPair()) + 1;
  samplerOf(thread, node).random = readClock() + node.salt;
  node.pace = 1;
}

void takeSample(Node &node, uint64_t now) noexcept {
  const ThreadState &thread = *hot.thread;
  Sampler &sampler = samplerOf(thread, node);
  // The first timed call after a gap meets cold code, and the untimed call before it still in
  // flight.
  if (std::exchange(sampler.leadsIn, false))
    return;
  const uint64_t ticks = now - node.startedAt;
  if (sampler.odds)
    weigh(sampler, ticks);
  sampler.typical += ticks * fraction / memory - sampler.typical / memory;
  const bool isRare = now - std::exchange(sampler.lastStop, now) >
                      (sampler.gap + 2) * rareInterval * clockPairTicks;
  const uint64_t budget = timingShare * clockPairTicks * fraction;
  sampler.odds = sampler.gap = 0;
  // A watch, for the time account, needs every step from region to region.
  if (sampler.typical >= budget / 2 || node.calls < callsTimedFirst || isRare ||
      sampler.longCallTicks || thread.watch)
    return;
  sampler.odds = std::min(2 * (budget / (sampler.typical + 1) - 1), mostOdds);
  sampler.gap = drawUpTo(2 * sampler.odds, sampler.random);
  sampler.gaps += sampler.gap;
  sampler.leadsIn = true;
  node.pace = sampler.gap + 1;
}

void noteLongCall(Node &node) noexcept {
  Sampler &sampler = samplerOf(*hot.thread, node);
  // The calls before it in this gap were short, but the program may have done other things too.
  sampler.longCallTicks = readClock() - sampler.lastStop + 1;
  sampler.gaps -= node.pace - 1;
  sampler.odds = 0;
  node.pace = 1;
}

SampledTicks estimateUntimed(const ThreadState &thread, const Node &node) {
  const uint64_t pace = node.pace;
  if (pace == 0 || thread.trace)
    return {};
  const Sampler &sampler = samplerOf(thread, node);
  const uint64_t gaps = sampler.gaps, untimed = gaps - std::min(gaps, pace - 1);
  const auto calls = double(untimed), weight = double(sampler.weight);
  const double mean =
      weight > 0 ? double(sampler.weightedTicks) / weight : double(sampler.typical) / fraction;
  // A timed call holds one reading of the clock. Longer calls hide it behind their own work.
  const double reading = double(clockPairTicks) / 2;
  const double exposed = std::clamp(reading * 1.25 - mean / 4, 0.0, std::min(reading, mean));
  const double scale = weight > 0 ? fraction * calls / weight : 0;
  return {untimed, uint64_t(calls * (mean - exposed)) + sampler.longCallTicks,
          weight > 0 ? double(sampler.squaredDeviations) * scale * scale
                     : calls * mean * calls * mean / 4,
          uint64_t(calls * reading) + sampler.longCallTicks};
}

} // namespace pragmeter
