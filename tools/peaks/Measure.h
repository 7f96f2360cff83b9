// Measures this machine's ceilings.
#pragma once

#include "report/runs/RunIndex.h"
#include "tools/peaks/Topology.h"

namespace pragmeter::peaks {

/// All but the machine's name.
struct Measurement {
  Peaks peaks;
  bool machineWasBusy;
};

Measurement measure(const Topology &topology, const Progress &progress);

} // namespace pragmeter::peaks
