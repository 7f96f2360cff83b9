#include "runtime/device/cuda/DriverHook.h"

#include "runtime/device/CudaHooks.h"
#include "runtime/device/Source.h"
#include "runtime/device/cuda/library/Diagnosis.h"
#include "runtime/device/cuda/library/Library.h"
#include "runtime/process/Process.h"
#include "runtime/system/Loader.h"

#include <unistd.h>

namespace pragmeter::cupti {
namespace {

constinit bool driverCameFirst = false;

} // namespace

constinit PerThread<bool> inDriverHook;

bool driverIsAwaited() { return !driverCameFirst; }

std::string whyHookWasMissed() {
  if (*inDriverHook || driverCameFirst || !driverHasStarted())
    return {};
  if (!settings().usesCupti)
    return switchedOff;
  const std::string hook(environment(hookVariable)), ours = companionFile(runtimesHook);
  if (access(ours.c_str(), R_OK) != 0)
    return ours + " is missing; install Pragmeter again";
  if (hook.empty())
    return std::string("the program removed ") + hookVariable +
           " from its environment, through which the driver tells of its start; let it keep that";
  if (!isRuntimesHook(hook))
    return std::string(hookVariable) + " names another tool, " + hook + "; run without it";
  return "the driver started without calling " + hook + "; check that the program may load it";
}

} // namespace pragmeter::cupti

void pragmeter::hookCudaDriver() {
  using namespace cupti;
  if (!settings().usesCupti)
    return;
  // The other tool may be inject.so, loading us from inside cuInit, where the driver answers
  // nothing.
  if (const std::string_view earlier = environment(hookVariable);
      !earlier.empty() && !isRuntimesHook(earlier))
    return;
  driverCameFirst = driverHasStarted();
  if (driverCameFirst)
    return;
  if (const std::string hook = companionFile(runtimesHook); access(hook.c_str(), R_OK) == 0)
    setEnvironment(hookVariable, hook);
}

void pragmeter::noteMissedCuda() {
  using namespace cupti;
  std::string reason = whyHookWasMissed();
  if (reason.empty())
    return;
  try {
    loadDriver();
  } catch (const Failure &failure) {
    reason = failure.reason;
  }
  noteDevices("GPU figures are unknown: " + reason);
}
