// Arithmetic on floats that a literal or a call turns into FP64, and whose result is a float again.
#pragma once

#include <string>

namespace pragmeter {

struct Promotion {
  std::string file;
  unsigned line = 0;                    ///< Of the first cause.
  unsigned firstLine = 0, lastLine = 0; ///< Of the whole expression.
  std::string text, fix;
};

} // namespace pragmeter
