// Hardware metrics. Each launch is one range of CUPTI's Range Profiler, which runs the kernel as
// often as its counters need. Kernel records cannot be relied on meanwhile, so the launch's time
// and shape come from here too.
#pragma once

#include "runtime/device/Records.h"
#include "runtime/device/cuda/library/Library.h"

#include <atomic>
#include <string_view>

namespace pragmeter::cupti {

/// Whether metrics were asked for, and have not proved impossible.
extern std::atomic<bool> wantsReplay;

struct ReplayedLaunch {
  Charge charge;
  std::string_view name;
  CUfunction function;
  std::array<uint32_t, 3> grid, block;
  uint32_t dynamicSharedBytes;
};

// Call these inside OwnWork.

/// If this succeeds, launches of other threads wait until this thread ends the replay.
bool beginReplay(CUcontext context);
/// `launch` is empty if it failed.
void endReplay(const std::optional<ReplayedLaunch> &launch);
/// Ends it with no call to CUPTI.
void abandonReplay();
/// Takes the profiler off all contexts, until the next launch.
void suspendReplay(bool forGraph = false);

} // namespace pragmeter::cupti
