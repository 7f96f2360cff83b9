#include "runtime/system/Signals.h"

#include "runtime/system/OwnStack.h"
#include "runtime/system/ProgramState.h"

#include <unwind.h>

namespace pragmeter {
namespace {

bool anyHasHandler(uint64_t signals) {
  for (int signal = 1; signal < NSIG; ++signal)
    if (struct sigaction action{}; (signals & signalBit(signal)) &&
                                   sigaction(signal, nullptr, &action) == 0 &&
                                   action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN)
      return true;
  return false;
}

_Unwind_Reason_Code stopAtSignalFrame(_Unwind_Context *frame, void *found) {
  _Unwind_GetIPInfo(frame, static_cast<int *>(found));
  return *static_cast<int *>(found) ? _URC_END_OF_STACK : _URC_NO_REASON;
}

} // namespace

bool isInSignalHandler() {
  if (SignalStack().isInUse())
    return true;
  const SignalsBlocked blocked;
  const ProgramStateKeeper keeper;
  int found = 0;
  // A handler runs with its own signal blocked, but so do many worker threads.
  onOwnStack([&] {
    if (anyHasHandler(blocked.blockedBefore()))
      _Unwind_Backtrace(stopAtSignalFrame, &found);
  });
  return found;
}

} // namespace pragmeter
