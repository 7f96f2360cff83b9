// Events from the kernel's own accounting, which needs neither PAPI nor any permission.
#pragma once

#include "runtime/counters/Source.h"

#include <memory>

namespace pragmeter {

std::unique_ptr<Source> openSystemSource();
bool systemCanCount(std::string_view event);
/// Such an event adds to a PAPI set, but stays 0 there unless the kernel's side is counted too.
bool isContextSwitches(std::string_view event);
bool equalIgnoringCase(std::string_view left, std::string_view right);

} // namespace pragmeter
