// The entry to cuda.so.
#include "runtime/system/Module.h"

#include "runtime/device/cuda/Session.h"
#include "runtime/device/cuda/Tracer.h"

#include <nvtx3/nvToolsExt.h>

using namespace pragmeter;

const void *pragmeter_module(const BuildId &caller) {
  static constexpr cupti::Tracer functions{cupti::expectTracing, cupti::startTracing,
                                           cupti::isTracing, nvtxRangePushA, nvtxRangePop};
  return caller == buildId ? &functions : nullptr;
}

// A loaded library's thread_local data is allocated on first use, and the program dies if that
// fails. Ours would first be used to throw bad_alloc, so the linker sends those uses here.
extern "C" {
void *__wrap___cxa_get_globals() { return cupti::exceptionsOfThread(); }
void *__wrap___cxa_get_globals_fast() { return cupti::exceptionsOfThread(); }
}
