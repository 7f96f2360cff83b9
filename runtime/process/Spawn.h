// Starts the keeper, so that the program sees neither a child nor a signal.
#pragma once

#include <string>

namespace pragmeter {

struct Family;

/// Sets the family's `keeper`, or its `state` to Absent. Call it with signals blocked.
void spawnKeeper(Family &family, const std::string &run);

} // namespace pragmeter
