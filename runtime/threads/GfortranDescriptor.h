// An array's descriptor, as gfortran 8 and later lay it out.
#pragma once

#include <algorithm>
#include <cstdint>

namespace pragmeter {

struct GfortranDescriptor {
  static constexpr unsigned mostDimensions = 15;

  void *base;
  int64_t offset;
  uint64_t elementBytes;
  int32_t version;
  uint8_t rank;
  int8_t type;
  int16_t attribute;
  int64_t span;
  struct {
    int64_t stride, lowerBound, upperBound;
  } dimensions[mostDimensions]; ///< Only the first `rank` are there.

  uint64_t bytes() const {
    uint64_t total = base ? elementBytes : 0;
    for (unsigned at = 0; total && at < rank; ++at)
      total *= std::max<int64_t>(dimensions[at].upperBound - dimensions[at].lowerBound + 1, 0);
    return total;
  }
};

} // namespace pragmeter
