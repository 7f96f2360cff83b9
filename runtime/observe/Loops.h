// Has lib/pragmeter/loops analyse the machine code that the samples fell in.
#pragma once

#include "profile/Profile.h"
#include "runtime/observe/Symbols.h"

namespace pragmeter {

/// Between two samples that come with the registers; 0 if none do. Ranks mostly run the same code,
/// so only a few of a job's take any, and only those load LLVM.
uint64_t registerNanoseconds();

/// Null if there are too few samples, or the analysis failed.
std::shared_ptr<const HotCode> analyseLoops(const RawSamples &raw, const Profile &profile,
                                            uint64_t patienceNanoseconds);

} // namespace pragmeter
