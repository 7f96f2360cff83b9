// Names the places of samples. A program of its own does that, lib/pragmeter/symbols, because
// debug information may be huge or damaged. What it has found serves all the keeper's processes.
#pragma once

#include "profile/Samples.h"
#include "runtime/observe/CodeMap.h"

namespace pragmeter {

using AddressCounts = std::map<CodeAddress, uint64_t>;

/// A sample with the thread's registers. Those go no further than the analysis of loops.
struct Glimpse {
  int32_t path = -1;
  uint32_t thread = 0;
  uint64_t number = 0; ///< Among its thread's.
  CodeAddress address;
  Registers registers = {};
};

/// Samples whose places have no names yet.
struct RawSamples {
  Samples samples;
  std::vector<AddressCounts> addresses; ///< For each of its paths.
  std::vector<Glimpse> glimpses = {};
};

/// Whether nameSamples() would have to look any up.
bool hasNewAddresses(const RawSamples &raw);
/// Looks up for as long as it may, the most frequent first. The rest have only their modules.
Samples nameSamples(const RawSamples &raw, uint64_t patienceNanoseconds);

} // namespace pragmeter
