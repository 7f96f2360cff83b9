#pragma once

#include "runtime/snapshot/Subject.h"

namespace pragmeter {

/// What the process has measured so far. No tree may be freed meanwhile. Throws DamagedFigures.
Profile takeSnapshot(Subject &subject, bool withTimeline);

} // namespace pragmeter
