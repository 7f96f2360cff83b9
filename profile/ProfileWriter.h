// Turns a profile into the file that docs/profile-format.md describes.
#pragma once

#include "profile/Profile.h"

#include <string>
#include <string_view>

namespace pragmeter {

constexpr unsigned profileFormat = 1;
constexpr std::string_view profileSuffix = ".pragmeter.json";

std::string writeProfile(const Profile &profile);

} // namespace pragmeter
