// Finished threads beyond the limit are added up, and their trees freed.
#pragma once

#include <cstdint>

namespace pragmeter {

/// Another such thread has ended. They are added in batches, since the whole sum is posted anew.
void poolThreads(uint32_t nodes);
/// In a forked child.
void forgetPool();

} // namespace pragmeter
