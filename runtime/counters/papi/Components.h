// What each of PAPI's components counts. Few of them say so themselves.
#pragma once

#include "runtime/counters/Counters.h"

namespace pragmeter::papi {

/// The event with its source, unit, scope and way of combining; or refused, if it is no integer.
PlannedEvent describeByComponent(const std::string &name, int code);

} // namespace pragmeter::papi
