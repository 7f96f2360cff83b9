// A process's timeline. Times are nanoseconds since measuring began.
#pragma once

#include "support/PerValue.h"

#include <cstdint>
#include <string_view>
#include <vector>

namespace pragmeter {

struct TracedCall {
  uint64_t start = 0, duration = 0;
  uint32_t site = 0; ///< Index into Profile::sites.
};

struct TracedThread {
  uint32_t number = 0;
  uint32_t id = 0;                 ///< As gettid() gives it.
  std::vector<TracedCall> calls{}; ///< In the order that they ended.
};

enum class TracedKind : uint8_t { Kernel, Transfer, Call, Count };

struct TracedDeviceEvent {
  TracedKind kind = TracedKind::Kernel;
  /// By `kind`: an index into DeviceProfile::kernels, a TransferKind, or a HostActivity.
  uint32_t what = 0;
  uint32_t device = 0, stream = 0;
  uint32_t thread = 0;      ///< That made the call, or that waited for the work; else 0.
  uint32_t correlation = 0; ///< Shared by a call and the work that it started; else 0.
  uint64_t start = 0, duration = 0;
  uint64_t bytes = 0;
};

struct Trace {
  std::vector<TracedThread> threads;
  std::vector<TracedDeviceEvent> deviceEvents;
  uint64_t dropped = 0;
};

} // namespace pragmeter
