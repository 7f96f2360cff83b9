// docs/running.md states these.
#pragma once

#include <cstdint>

namespace pragmeter {

constexpr uint32_t deepestNesting = 256;
constexpr uint32_t mostPathsPerThread = 200'000;
constexpr uint32_t finishedThreadsKeptApart = 1024;
// And docs/named.md these.
constexpr uint32_t mostNames = 10'000, longestName = 1024;

} // namespace pragmeter
