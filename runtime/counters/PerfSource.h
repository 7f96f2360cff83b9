// The kernel's generic hardware events, counted with no library. They stand in for PAPI's presets.
#pragma once

#include "runtime/counters/Source.h"

#include <memory>

namespace pragmeter {

std::unique_ptr<Source> openPerfSource();
/// libpfm's name for the generic event that this preset or name means, or empty.
std::string_view genericEventFor(std::string_view name);

// The cause and the remedy, or empty if the kernel is no obstacle.
std::string whyPerfIsOff();
std::string whyPmuIsOff();
/// "perf_event_paranoid is 2".
std::string describeParanoia();

} // namespace pragmeter
