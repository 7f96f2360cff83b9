// Why a loop is scalar, in plain words, and what to do about it.
#pragma once

#include "plugin/gcc/Loops.h"

namespace pragmeter::gcc {

struct Reason {
  std::string text, fix;
};

/// `said` is what the vectoriser said of the loop, if it left it.
std::optional<Reason> reasonFor(const Loop &loop, const std::string *said);

} // namespace pragmeter::gcc
