#pragma once

#include "profile/HotCode.h"
#include "profile/read/JsonInput.h"

#include <memory>

namespace pragmeter {

/// Null if the profile has none.
std::shared_ptr<const HotCode> readHotCode(object root, size_t siteCount);

} // namespace pragmeter
