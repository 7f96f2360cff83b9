// Finds from the registers of samples how a loop moves through memory.
#pragma once

#include "tools/loops/Extent.h"
#include "tools/loops/Rounds.h"

#include <functional>

namespace pragmeter::loops {

struct Sample {
  uint32_t thread = 0;
  uint64_t number = 0; ///< Among its thread's.
  Registers registers = {};
  size_t index = 0; ///< In the path, of the instruction that was to run next.
};

struct FoundStream {
  Stream stream;
  std::vector<size_t> accesses; ///< Indices in the path.
  Extent extent;
};

/// `own` are the indices in the path of the loop's own code. Samples come in their threads' order.
std::vector<FoundStream> findStreams(const Rounds &rounds, const std::vector<size_t> &own,
                                     const std::vector<Sample> &samples);

/// The stores that stay in one place, in a cache line that another thread's do too.
std::vector<size_t> findSharedLines(const Rounds &rounds, const std::vector<size_t> &own,
                                    const std::vector<Sample> &samples);

/// Whether those samples come only in a part of the loop's passes over its data.
bool areBunched(const Rounds &rounds, const std::vector<size_t> &own,
                const std::vector<Sample> &samples,
                const std::function<bool(const Sample &)> &isChosen);

} // namespace pragmeter::loops
