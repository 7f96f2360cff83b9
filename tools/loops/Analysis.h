// Works out all that a HotLoop holds about one loop, but for its names.
#pragma once

#include "tools/loops/Processor.h"
#include "tools/loops/Streams.h"

namespace pragmeter::loops {

struct PlacedSample {
  Sample sample;
  const Instruction *next;
};

struct Analysis {
  HotLoop loop;
  Extent data;
  const Instruction *hottest = nullptr;
  std::vector<const Instruction *> accesses; ///< One for each stream.
};

Analysis analyse(const Processor &processor, const Function &function, size_t loop,
                 const std::vector<PlacedSample> &samples);

} // namespace pragmeter::loops
