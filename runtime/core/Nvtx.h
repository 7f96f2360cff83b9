// Shows regions to Nsight Systems. Defined in runtime/cupti.
#pragma once

namespace pragmeter {

bool isNvtxToolAttached();
void pushRange(const char *name);
void popRange();

} // namespace pragmeter
