// What a loop needs of the core, if its data is in L1 and its branches are foreseen.
#pragma once

#include "tools/loops/Processor.h"
#include "tools/loops/Rounds.h"

namespace pragmeter::loops {

/// Fills in the counts and the cycles. `own` are the indices in the path of the loop's own code.
void measureCore(const Processor &processor, const Rounds &rounds, const std::vector<size_t> &own,
                 HotLoop &loop);

} // namespace pragmeter::loops
