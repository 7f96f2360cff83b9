// PAPI as a source of counters. Defined in runtime/counters/papi, by NoPapi.cpp in a build without
// it.
#pragma once

#include "runtime/counters/Counters.h"

namespace pragmeter::papi {

/// Loads and initialises the library, once in each process. Returns why not, or nothing.
std::string load();
/// If so, the CPU's counters are left to it.
bool isUsedByProgram();
/// The release that Pragmeter was built for, such as "7.0".
std::string version();
/// The event's component, unit and scope, or why it has none. Only a trial shows that it counts.
PlannedEvent lookUp(const std::string &name);
/// The cause and the remedy, for an event that was looked up and then gave `error`.
std::string whyRefused(const PlannedEvent &event, int error);
/// An event set for the calling thread. Its events must be of one component. May be null.
std::unique_ptr<Source> openSource();

} // namespace pragmeter::papi
