// One call with every size and value worked out.
#pragma once

#include "tools/kernel/Ranges.h"

#include <array>
#include <set>

namespace pragmeter::kernel {

struct Shape {
  Layout layout = Layout::Aos;
  uint64_t points = 1, fields = 1, rows = 1;
  uint64_t width = 1; ///< Points are padded to a multiple of this.

  uint64_t paddedPoints() const { return (points + width - 1) / width * width; }
};

struct Argument {
  Parameter parameter;
  Shape shape;
  std::vector<Range> ranges; ///< A scalar's are single values.
};

struct Plan {
  std::vector<Argument> arguments;
  std::array<uint64_t, 3> grid{1, 1, 1}, block{1, 1, 1};
  uint64_t sharedBytes = 0;
  std::optional<double> flops, bytes;
  std::set<std::string> usedInSizes; ///< Names of scalars.
  std::set<std::string> derived;     ///< Scalars that are worked out from arguments.
};

/// Throws InputError.
Plan makePlan(const Options &options, const Signature &kernel, const Settings &settings);

} // namespace pragmeter::kernel
