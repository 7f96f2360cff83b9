// The command line of `pragmeter kernel`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace pragmeter::kernel {

struct Options {
  std::string file, name;
  std::vector<std::string> flags; ///< The compiler's.
  std::string compiler;

  // Each is NAME=TEXT, but a layout may be for all arrays.
  std::vector<std::string> values, checkValues, sizes, ranges, layouts;
  unsigned width = 32;
  uint64_t seed = 1;

  std::string reference, referenceFile, referenceLayout;
  std::optional<double> tolerance;

  unsigned warmUp = 3, repeat = 20;
  std::string flops, bytes;

  std::string grid, block, shared, cache, arch;

  std::string only; ///< "check" or "time".
  std::string output;
  bool explain = false;
  std::optional<std::string> keep; ///< Empty for a directory of our choice.
};

/// Empty if it has printed the help. Throws InputError.
std::optional<Options> parseOptions(std::vector<std::string> arguments);

} // namespace pragmeter::kernel
