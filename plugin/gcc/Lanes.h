// Which lanes of an operation matter. Vectorised code computes both arms of a condition and throws
// one away, which the hardware does with masks.
#pragma once

#include "plugin/gcc/Charge.h"

namespace pragmeter::gcc {

/// Narrows the charge of an operation to the lanes whose results are used; to none, if it is a
/// clause's value. Each statement's uid must be the number of its run.
Charge inUsedLanes(gimple *operation, Charge charge);

/// Emits the code that counts those of the first `lanes` that are in the mask.
tree activeLanes(gimple_seq *code, const Mask &mask, poly_uint64 lanes);

} // namespace pragmeter::gcc
