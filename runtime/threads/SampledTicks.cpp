// What a snapshot makes of a Sampler. The keeper links this, and nothing else of this folder.
#include "runtime/threads/Sampler.h"

#include <algorithm>

namespace pragmeter {

SampledTicks estimateUntimed(const Node &node, const Sampler &sampler, double clockPairTicks) {
  const uint64_t rest = restOfGap(node);
  const uint64_t gaps = sampler.gaps, untimed = gaps - std::min(gaps, rest);
  const auto calls = double(untimed), weight = double(sampler.weight);
  const double mean = weight > 0 ? double(sampler.weightedTicks) / weight
                                 : double(sampler.typical) / Sampler::fraction;
  // A timed call holds one reading of the clock. Longer calls hide it behind their own work.
  const double reading = clockPairTicks / 2;
  const double exposed = std::clamp(reading * 1.25 - mean / 4, 0.0, std::min(reading, mean));
  const double scale = weight > 0 ? Sampler::fraction * calls / weight : 0;
  return {untimed, uint64_t(calls * (mean - exposed)) + sampler.longCallTicks + sampler.seenTicks,
          sampler.seenVariance + (weight > 0 ? double(sampler.squaredDeviations) * scale * scale
                                             : calls * mean * calls * mean / 4),
          uint64_t(calls * reading) + sampler.longCallTicks};
}

} // namespace pragmeter
