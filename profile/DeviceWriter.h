// The device part of a profile file, which docs/profile-format.md describes.
#pragma once

#include "profile/Json.h"

namespace pragmeter {

void writeDeviceProfile(JsonWriter &json, const DeviceProfile &profile);

} // namespace pragmeter
