#include "runtime/device/cuda/Tracer.h"

#include "runtime/device/CudaHooks.h"
#include "runtime/device/Source.h"
#include "runtime/device/cuda/DriverHook.h"
#include "runtime/device/cuda/library/Library.h"
#include "runtime/process/Process.h"
#include "runtime/system/Environment.h"
#include "runtime/system/Module.h"
#include "runtime/system/Signals.h"
#include "runtime/threads/Nvtx.h"

#include <cxxabi.h>

namespace pragmeter::cupti {
namespace {

constinit Loadable<Tracer> tracer("cuda.so");

bool start(uint64_t began, std::string &problem) {
  if (!settings().usesCupti) {
    problem = switchedOff;
    return false;
  }
  if (const Tracer *loaded = tracer.load(problem))
    return loaded->start(clockOrigin(), began, problem);
  problem += "; install Pragmeter again, or rerun if it has just been replaced";
  return false;
}

} // namespace

bool tracerRuns() { return tracer.ifLoaded() && tracer.ifLoaded()->isTracing(); }
bool isThreadMeasured() { return hot.thread; }
void *exceptionsOfThread() { return abi::__cxa_get_globals(); }

} // namespace pragmeter::cupti

bool pragmeter::deferCuda() {
  using namespace cupti;
  if (!settings().usesCupti || !driverIsAwaited() || !driverExists())
    return false;
  std::string ignored; // startCuda() will tell.
  const Tracer *loaded = tracer.load(ignored);
  if (loaded)
    loaded->expect();
  return loaded;
}

void pragmeter::startCuda() {
  using namespace cupti;
  const SignalsBlocked blocked; // CUPTI's threads must take none of the program's signals.
  const uint64_t began = readClock();
  const std::string missed = whyHookWasMissed();
  if (std::string problem; !start(began, problem))
    noteDevices("GPU figures are unknown: " + problem);
  else if (!missed.empty())
    noteDevices("GPU figures leave out what came before the first launch site: " + missed);
}

bool pragmeter::isNvtxToolAttached() try {
  // connect.so brings the program's ranges to us, and must not bring our own back.
  const std::string_view tool = environment("NVTX_INJECTION64_PATH");
  std::string ignored;
  return !tool.empty() && !tool.ends_with("/pragmeter/connect.so") && cupti::tracer.load(ignored);
} catch (const std::bad_alloc &) {
  return false;
}

void pragmeter::pushRange(const char *name) {
  const ProgramStateKeeper keeper;
  cupti::tracer.ifLoaded()->pushRange(name);
}

void pragmeter::popRange() {
  const ProgramStateKeeper keeper;
  cupti::tracer.ifLoaded()->popRange();
}
