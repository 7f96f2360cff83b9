// Whether this system lets a process be sampled, and what to do if it does not.
#pragma once

#include <string>

namespace pragmeter {

/// A filter may kill the process that asks for an event, so a child tries.
bool seccompForbidsPerf();
/// A note with the remedy, for the errno value of a refusal.
std::string describeRefusal(int error);

} // namespace pragmeter
