// Regions as NVTX ranges. NVTX is a header, which loads the attached tool on first use.
#include "runtime/threads/Nvtx.h"

#include "runtime/system/Environment.h"
#include "runtime/system/ProgramState.h"

#include <nvtx3/nvToolsExt.h>

namespace pragmeter {

bool isNvtxToolAttached() {
  // connect.so brings the program's ranges to us, and must not bring our own back.
  const std::string_view tool = environment("NVTX_INJECTION64_PATH");
  return !tool.empty() && !tool.ends_with("/pragmeter/connect.so");
}

void pushRange(const char *name) {
  const ProgramStateKeeper keeper;
  nvtxRangePushA(name);
}

void popRange() {
  const ProgramStateKeeper keeper;
  nvtxRangePop();
}

} // namespace pragmeter
