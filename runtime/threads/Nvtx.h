// Shows regions to Nsight Systems. Defined in runtime/device/cuda.
#pragma once

namespace pragmeter {

bool isNvtxToolAttached();
void pushRange(const char *name);
void popRange();

} // namespace pragmeter
