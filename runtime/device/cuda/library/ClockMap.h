// Turns times of CLOCK_REALTIME into ticks, from readings of the clocks side by side. That clock
// can be slewed, which the readings follow, and stepped, after which a time may have two meanings.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace pragmeter::cupti {

class ClockMap {
public:
  /// Readings are worth taking this many nanoseconds apart.
  static constexpr uint64_t spacing = 1'000'000;

  struct Reading {
    uint64_t ticks = 0, monotonic = 0, realtime = 0;
    uint64_t error = 0; ///< How far apart in time the three may have been read, in nanoseconds.
  };

  /// `call` is the correlation id of a CUDA call that is just beginning, or 0. It uses no
  /// floating point and allocates nothing.
  void add(const Reading &reading, uint32_t call = 0);

  /// For a time in a record of `call`, or of none, and before the latest of two readings or more.
  /// 0 if a step has left it in doubt.
  uint64_t ticksAt(uint64_t realtime, uint32_t call = 0) const;
  bool wasStepped() const { return eraCount > 1; }

private:
  struct Anchor {
    uint64_t monotonic = 0, ticks = 0;
  };
  /// The time between two steps. Slewing changes both system clocks alike, so they keep one offset.
  struct Era {
    uint64_t offset = 0, error = 0;
    uint64_t from = 0, until = 0; ///< Monotonic. A step is only known to lie between two readings.
    uint32_t firstCall = 0;
  };

  void addAnchor(Anchor anchor);
  uint64_t interpolate(uint64_t monotonic) const;

  std::array<Anchor, 2048> anchors{};
  std::array<Era, 8> eras{};
  size_t anchorCount = 0, eraCount = 0;
};

} // namespace pragmeter::cupti
