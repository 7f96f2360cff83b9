#include "runtime/threads/Sampler.h"

#include "runtime/process/Family.h"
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
/// An estimate that rests on thousands of timed calls needs fewer more. The odds grow by their
/// first value with each so many calls, up to a limit.
constexpr uint64_t callsToThin = 1 << 18, mostThinning = 8;
/// Calls that come so many clock pairs apart, about a millisecond, are all timed.
constexpr uint64_t rareInterval = 50'000;
constexpr uint64_t fraction = Sampler::fraction, memory = 64;

constinit Relaxed<uint64_t> clockPairTicks = 0;

uint32_t drawUpTo(uint32_t most, uint64_t &state) {
  state = state * 6364136223846793005 + 1442695040888963407;
  return (state >> 32) * (most + 1) >> 32;
}

void weigh(Sampler &sampler, uint64_t ticks) {
  if (const uint64_t longest = board().longCallTicks)
    ticks = std::min(ticks, longest);
  const uint64_t typical = sampler.typical / fraction;
  const uint64_t deviation = std::min<uint64_t>(
      sampler.odds * (std::max(ticks, typical) - std::min(ticks, typical)) / fraction, INT32_MAX);
  sampler.weight += sampler.odds;
  sampler.weightedTicks += sampler.odds * ticks;
  sampler.squaredDeviations =
      std::min<uint64_t>(sampler.squaredDeviations + deviation * deviation, INT64_MAX);
}

void showToKeeper(ThreadState &thread, Node &node, Sampler &sampler) {
  sampler.isListed = true;
  sampler.previous = thread.latestSampled;
  while (!thread.latestSampled.compare_exchange_weak(sampler.previous, &node))
    ;
  if (!board().samples.exchange(true))
    ringKeeper();
}

} // namespace

void beginSampling(ThreadState &thread, Node &node) {
  if (!clockPairTicks)
    clockPairTicks = uint64_t(ticksPerClockPair()) + 1;
  samplerOf(node, thread.bytesAfterNode()).random = readClock() + node.salt;
  node.learn(IsFollowed);
}

void takeSample(Node &node, uint64_t now) noexcept {
  ThreadState &thread = *hot.thread;
  Sampler &sampler = samplerOf(node, thread.bytesAfterNode());
  // A fiber's call may end in the middle of a gap.
  if (node.untimedLeft > 0) [[unlikely]]
    return;
  node.untimedLeft = 0;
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
  sampler.odds = std::min(2 * (budget / (sampler.typical + 1) - 1), mostOdds) *
                 std::min(1 + node.calls / callsToThin, mostThinning);
  sampler.gap = drawUpTo(2 * sampler.odds, sampler.random);
  sampler.gaps += sampler.gap;
  sampler.leadsIn = true;
  sampler.seenBeforeGap = sampler.seenTicks;
  node.untimedLeft = int32_t(sampler.gap);
  if (!sampler.isListed) [[unlikely]]
    showToKeeper(thread, node, sampler);
}

void noteLongCall(Node &node) noexcept {
  Sampler &sampler = samplerOf(node, hot.thread->bytesAfterNode());
  // The calls before it in this gap were short, but the program may have done other things too.
  const uint64_t ticks = readClock() - sampler.lastStop;
  sampler.longCallTicks = ticks - std::min(ticks, sampler.seenTicks - sampler.seenBeforeGap) + 1;
  sampler.gaps -= restOfGap(node);
  sampler.odds = 0;
  node.untimedLeft = 0;
}

} // namespace pragmeter
