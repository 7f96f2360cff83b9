// CUPTI's records hold nanoseconds, and ours ticks. From 13.1 on, CUPTI is given our ticks at a
// fixed scale, which decoding undoes. Earlier releases can leave kernels untimed under any clock
// but their own, CLOCK_REALTIME, so that is converted.
#pragma once

#include "runtime/device/cuda/library/ClockMap.h"

namespace pragmeter::cupti {

/// Call before the others, and before any kind of record is enabled. Throws Failure.
void chooseTimestamps();
/// As a CUDA call begins, with its correlation id, and as it ends, with 0. Integers only.
void compareClocks(uint32_t call);

class TimestampConverter {
public:
  /// Call before each buffer of records.
  void catchUp();
  /// 0 if it cannot be told. `call` is the record's correlation id, if it has one.
  uint64_t ticksAt(uint64_t timestamp, uint32_t call = 0) const;
  bool clockWasStepped() const { return clocks.wasStepped(); }

private:
  ClockMap clocks; ///< A copy, so that the program's threads never wait for decoding.
};

} // namespace pragmeter::cupti
