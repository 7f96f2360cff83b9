#include "runtime/counters/Papi.h"

namespace pragmeter::papi {

std::string load() {
  return "this Pragmeter was built without PAPI; install PAPI (libpapi-dev) and build it again";
}

bool isUsedByProgram() { return false; }
std::string version() { return {}; }
PlannedEvent lookUp(const std::string &name) { return PlannedEvent(name, noSource, load()); }
std::string whyRefused(const PlannedEvent &, int) { return load(); }
std::unique_ptr<Source> openSource() { return nullptr; }

} // namespace pragmeter::papi
