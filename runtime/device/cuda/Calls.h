// CUPTI's callbacks, which run on the program's threads as CUDA calls begin and end.
#pragma once

#include "runtime/device/cuda/Functions.h"
#include "runtime/threads/ThreadState.h"

namespace pragmeter::cupti {

/// Valid after watchCalls().
extern Functions functions;

void onCallback(void *, CUpti_CallbackDomain domain, CUpti_CallbackId id, const void *data);
/// Asks for the callbacks, and leaves the ignored functions untraced. Throws Failure.
void watchCalls(CUpti_SubscriberHandle subscriber);

/// Goes around our own rare work on a program's thread. Its CUDA calls are not the program's.
class OwnWork {
public:
  /// With `waits`, the time is what the program was about to wait anyway, and not our cost.
  explicit OwnWork(bool waits = false);
  ~OwnWork();
  OwnWork(const OwnWork &) = delete;
  OwnWork &operator=(const OwnWork &) = delete;

private:
  OverheadGuard guard;
  uint64_t start;
  bool nested;
};

} // namespace pragmeter::cupti
