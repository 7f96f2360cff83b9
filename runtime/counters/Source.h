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
  virtual bool read(long long *values) = 0;
};

} // namespace pragmeter
