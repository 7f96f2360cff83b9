#pragma once

#include <cstdint>
#include <string>

namespace pragmeter {

/// Events that are read together, for the thread that created the source and by no other.
class Source {
public:
  virtual ~Source() = default;
  /// Returns 0, or an error code of the source's own. A failed event takes no place.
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
