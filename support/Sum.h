#pragma once

namespace pragmeter {

/// A day's nanoseconds on all the cores of a large job do not fit 64 bits.
using Sum = __int128;

} // namespace pragmeter
