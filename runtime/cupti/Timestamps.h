// CUPTI wants a clock of nanoseconds, and our records want ticks. So it gets the ticks at a fixed
// scale, which decoding undoes. Integers only: CUPTI reads the clock on the program's threads.
#pragma once

#include <cstdint>

namespace pragmeter::cupti {

/// Call once, before the others.
void fixTimestampScale();
uint64_t readTimestamp();
uint64_t ticksAt(uint64_t timestamp);

} // namespace pragmeter::cupti
