// CFI_cdesc_t as Flang lays it out. Each compiler has its own ISO_Fortran_binding.h.
#pragma once

#include <algorithm>
#include <cstdint>

namespace pragmeter {

struct FlangDescriptor {
  static constexpr int8_t derivedType = 42;
  static constexpr unsigned mostDimensions = 15;

  void *base;
  uint64_t elementBytes;
  int32_t version;
  uint8_t rank;
  int8_t type;
  uint8_t attribute, extra;
  struct {
    int64_t lowerBound, extent, stride;
  } dimensions[mostDimensions]; ///< Only the first `rank` are there.

  uint64_t bytes() const {
    uint64_t total = base ? elementBytes : 0;
    for (unsigned at = 0; at < rank; ++at)
      total *= std::max<int64_t>(dimensions[at].extent, 0);
    return total;
  }
};

} // namespace pragmeter
