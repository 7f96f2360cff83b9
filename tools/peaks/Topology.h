// The cores that this process may use, and their caches.
#pragma once

#include "profile/Peaks.h"

#include <vector>

namespace pragmeter::peaks {

struct Topology {
  std::vector<unsigned> cpus; ///< One of each core.
  size_t coresInMachine = 0, l3sInMachine = 0;
  /// The first core's caches, and all that the cores have together. 0 for a level that is absent.
  PerValue<Level, size_t> bytesOfOne{}, bytesOfAll{};
};

Topology findTopology();

} // namespace pragmeter::peaks
