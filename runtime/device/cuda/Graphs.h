// CUPTI may trace only one pass through the body of a conditional node, such as a while loop, and
// says nothing of the rest. So we look at each graph as it is instantiated.
#pragma once

#include "runtime/device/cuda/library/Library.h"

namespace pragmeter::cupti {

/// Call it inside OwnWork.
void inspectGraph(CUgraphExec executable, CUgraph graph);
void forgetGraph(CUgraphExec executable);
/// False too for a graph that was instantiated before CUPTI started.
bool isTracedInFull(CUgraphExec executable);

} // namespace pragmeter::cupti
