#pragma once

#include "runtime/snapshot/Subject.h"

namespace pragmeter {

/// The profile must have its sites and devices.
void addTimeline(Profile &profile, Subject &subject, const DeviceFigures &devices);

} // namespace pragmeter
