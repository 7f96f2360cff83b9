// Reads what the system said about a process: its samples and its usage.
#pragma once

#include "profile/Profile.h"
#include "profile/read/JsonInput.h"

namespace pragmeter {

std::optional<Samples> readSamples(object root, size_t pathCount);
std::optional<Usage> readUsage(object root);

} // namespace pragmeter
