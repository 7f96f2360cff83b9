// Turns a profile into the file that docs/profile-format.md describes.
#pragma once

#include "profile/Profile.h"

#include <string>
#include <string_view>

namespace pragmeter {

/// A profile has the lowest format whose readers get all its figures right.
constexpr unsigned newestProfileFormat = 2;
constexpr std::string_view profileSuffix = ".pragmeter.json";

std::string writeProfile(const Profile &profile);

} // namespace pragmeter
