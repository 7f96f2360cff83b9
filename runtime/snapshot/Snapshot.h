#pragma once

#include "profile/Profile.h"

namespace pragmeter {

/// What the process has measured so far. Call it inside an OverheadGuard scope, with outputMutex.
Profile takeSnapshot();

} // namespace pragmeter
