// Reads the device part of a profile file, and trusts nothing in it.
#pragma once

#include "profile/Device.h"
#include "profile/read/JsonInput.h"

namespace pragmeter {

/// Empty if the profile has none. Throws InputError.
std::optional<DeviceProfile> readDeviceProfile(object root, size_t pathCount);

} // namespace pragmeter
