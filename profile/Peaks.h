// A machine's ceilings, as `pragmeter peaks` measures and stores them.
#pragma once

#include "support/PerValue.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace pragmeter {

enum class Level : uint8_t { L1, L2, L3, Memory, Count };
constexpr PerValue<Level, std::string_view> levelNames{{"L1", "L2", "L3", "memory"}};

/// 0 where the machine has no such thing.
struct Peak {
  double oneCore = 0, allCores = 0;
};

struct Peaks {
  std::string machine; ///< The processor's name and count, which the nodes of a cluster share.
  double cores = 0;
  double vectorBits = 0;
  Peak fp32, fp64;                 ///< GFLOP/s
  PerValue<Level, Peak> bandwidth; ///< GB/s
  Peak latency;                    ///< Of memory, in nanoseconds.
};

/// `visit` gets the key and the Peak.
void forEachCeiling(auto &peaks, auto visit) {
  visit("fp32", peaks.fp32);
  visit("fp64", peaks.fp64);
  for (const Level level : valuesOf<Level>())
    visit(levelNames[level], peaks.bandwidth[level]);
  visit("latency", peaks.latency);
}

/// Lines of a key and its values, which the runtime can read with no JSON parser.
std::string writePeaks(const Peaks &peaks);
/// Empty if the text is not that.
std::optional<Peaks> readPeaks(std::string_view text);

} // namespace pragmeter
