// The library, the keeper and the modules read each other's data, so all must come from one build.
// An installation may be replaced while a program starts or runs.
#pragma once

#include <array>
#include <cstdint>

namespace pragmeter {

using BuildId = std::array<uint64_t, 2>;
/// A digest of the runtime's objects. BuildId.cmake writes its definition.
extern const BuildId buildId;

} // namespace pragmeter
