// docs/running.md states these.
#pragma once

#include <cstdint>

namespace pragmeter {

constexpr uint32_t deepestNesting = 256;
constexpr uint32_t mostPathsPerThread = 200'000;
constexpr uint32_t finishedThreadsKeptApart = 1024;
// And docs/named.md these.
constexpr uint32_t mostNames = 10'000, longestName = 1024;
/// Later threads are sampled only once they have lived for a while.
constexpr uint32_t threadsSampledAtOnce = 256;
/// Pairs of a call path and an address in the code. Beyond that, only the library is kept.
constexpr uint32_t mostSampledAddresses = 200'000;

} // namespace pragmeter
