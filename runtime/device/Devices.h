// The state that sources, watched threads and snapshots share.
#pragma once

#include "profile/Trace.h"
#include "runtime/device/Ledger.h"
#include "runtime/device/Source.h"
#include "runtime/system/Clock.h"

namespace pragmeter {

/// Call all of it with devicesMutex held.
struct Devices {
  Ledger ledger;
  std::vector<Watch *> watches;
  uint64_t watchedSince = 0;
  uint32_t stepCost = ticksPerClockPair() / 2;
  uint64_t stepsSinceFlush = 0;
  uint64_t recordsAtFlush = 0;
  bool stepsLost = false; ///< Memory ran out, so no account can be trusted.

  std::vector<TracedDeviceEvent> traced; ///< In ticks.
  uint64_t untraced = 0;
  bool traces = false;

  void collectSteps();
  /// Settles old time if enough has come since.
  void keepBounded();
};

/// Made on first use, which may throw bad_alloc.
Devices &devices();
/// Null if there has been no use.
Devices *devicesIfAny();

} // namespace pragmeter
