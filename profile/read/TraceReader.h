// Reads the `trace` part of a profile file, and trusts nothing in it.
#pragma once

#include "profile/Profile.h"
#include "profile/read/JsonInput.h"

namespace pragmeter {

/// `profile` has its sites and devices. Throws InputError.
std::optional<Trace> readTrace(object root, const Profile &profile);

} // namespace pragmeter
