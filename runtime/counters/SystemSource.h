// Events from the kernel's own accounting, which needs neither PAPI nor any permission.
#pragma once

#include "runtime/counters/Source.h"

#include <memory>

namespace pragmeter {

std::unique_ptr<Source> openSystemSource();
bool systemCanCount(std::string_view event);
/// Such an event adds to a PAPI set, but stays 0 there unless the kernel's side is counted too.
bool isContextSwitches(std::string_view event);
bool isCpuTime(std::string_view event);

} // namespace pragmeter
