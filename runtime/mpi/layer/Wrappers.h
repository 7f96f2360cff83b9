// A wrapper for each row of Functions.inc.
#pragma once

#include "runtime/mpi/layer/Call.h"

namespace pragmeter::mpi {

struct Wrapper {
  Function &function;
  uintptr_t addresses[2]; ///< As Function::targets.
};

size_t wrapperCount();
Wrapper wrapperAt(size_t index);

} // namespace pragmeter::mpi
