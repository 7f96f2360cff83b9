// Reads the `messages` part of a profile file, and trusts nothing in it.
#pragma once

#include "profile/Profile.h"
#include "profile/read/JsonInput.h"

namespace pragmeter {

/// Null if there is none. Throws InputError.
std::shared_ptr<const Messages> readMessages(object root, size_t pathCount);

} // namespace pragmeter
