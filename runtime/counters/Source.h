#pragma once

#include <cstdint>
#include <string>

namespace pragmeter {

/// What PAPI reads of a software-defined event before its library has registered it.
constexpr long long notRegistered = -1;

/// Such an event may be a double, whose bits PAPI hands over as they are. No count gets this far.
constexpr bool looksLikeDouble(long long value) {
  return value >= 1LL << 61 || value <= -(1LL << 61);
}

/// Events that are read together. Those of a thread are read by the one that created the source.
class Source {
public:
  virtual ~Source() = default;
  /// Returns 0, an errno, or one of PAPI's negative codes. A failed event takes no place.
  virtual int add(const std::string &event) = 0;
  virtual int start() = 0;
  /// Running totals, one for each event, in the order added.
  [[gnu::always_inline]] bool read(long long *values) const { return reader(handle, values) == 0; }

protected:
  // Not virtual, and shaped like PAPI_read. After a system call the CPU mispredicts the return from
  // every frame, so each layer between a region and the kernel would cost as much as an empty
  // region.
  int (*reader)(int handle, long long *values) = nullptr;
  int handle = 0;
};

} // namespace pragmeter
