// Finds an event, or the reason that it cannot be counted. PAPI's error codes do not tell the
// causes apart, so this asks the kernel too.
#include "runtime/counters/Names.h"
#include "runtime/counters/Papi.h"
#include "runtime/counters/PerfSource.h"
#include "runtime/counters/papi/Components.h"
#include "runtime/counters/papi/Library.h"
#include "runtime/counters/papi/Releases.h"

namespace pragmeter::papi {
namespace {

const PAPI_component_info_t *findComponent(const std::string &name) {
  return library.PAPI_get_component_info(library.PAPI_get_component_index(name.c_str()));
}

/// "PAPI 7.1 or later", if the release in use is too old for this CPU.
std::string neededRelease() {
  const auto [major, minor] = firstReleaseForThisCpu();
  if (PAPI_VERSION_NUMBER(major, minor, 0, 0) <= PAPI_VERSION)
    return {};
  return "PAPI " + std::to_string(major) + "." + std::to_string(minor) + " or later";
}

std::string adviseUpgrade() {
  const std::string release = neededRelease();
  return "to count the other presets, such as those of `cache`, build Pragmeter with " +
         (release.empty() ? "a newer PAPI and libpfm" : release);
}

/// What keeps all of PAPI's perf events from counting, if anything.
std::string whyComponentIsOff() {
  if (std::string off = whyPerfIsOff(); !off.empty())
    return off;
  const auto *perf = findComponent("perf_event");
  if (perf && perf->disabled && perf->disabled != PAPI_EDELAY_INIT)
    return "PAPI " + version() + " does not know this CPU (" + perf->disabled_reason + "); " +
           adviseUpgrade();
  return {};
}

std::string whyUnknown(const std::string &name, int error) {
  // A component that is off takes its events' names with it.
  const bool ofAnotherComponent = name.find(":::") != name.npos;
  if (const auto *component = findComponent(name.substr(0, name.find(":::")));
      ofAnotherComponent && component && component->disabled)
    return std::string("its PAPI component is off (") + component->disabled_reason +
           "); see papi_component_avail";
  const bool misspeltPreset = name.starts_with("PAPI_") && error != PAPI_ECMP_DISABLED;
  if (std::string off = whyComponentIsOff(); !off.empty() && !ofAnotherComponent && !misspeltPreset)
    return name.starts_with("PAPI_") || name.find(':') != name.npos
               ? off
               : "this is none of the groups cpi, cache, branch, flops and os, and no event can be "
                 "looked up, as " +
                     off;
  return "no such event; papi_avail and papi_native_avail list them, and the groups are cpi, "
         "cache, branch, flops and os";
}

bool countsOnlyInKernel(const std::string &name) {
  return (containsIgnoringCase(name, "MIGRATIONS") || containsIgnoringCase(name, "SWITCHES")) &&
         !containsIgnoringCase(name, ":k");
}

} // namespace

PlannedEvent lookUp(const std::string &name) {
  if (std::string problem = load(); !problem.empty())
    return PlannedEvent(name, noSource, std::move(problem));
  const ThreadRegistration registration;
  int code = 0;
  const int unknown =
      name.size() < PAPI_MAX_STR_LEN ? library.PAPI_event_name_to_code(name.c_str(), &code) : -1;
  if (unknown)
    return PlannedEvent(name, noSource, whyUnknown(name, unknown));
  PlannedEvent event = describeByComponent(name, code);
  if (event.scope == EventScope::Thread && countsOnlyInKernel(name))
    return PlannedEvent(name, noSource,
                        "it happens in the kernel and would stay 0; add :u=1:k=1 to its name, "
                        "which needs perf_event_paranoid at most 1");
  return event;
}

std::string whyRefused(const PlannedEvent &event, int error) {
  const bool onCore = event.source == library.PAPI_get_component_index("perf_event");
  if (std::string off = onCore ? whyComponentIsOff() : ""; !off.empty())
    return off;
  if (error == PAPI_EPERM)
    return "the kernel forbids this event (" + describeParanoia() +
           "); counting in the kernel needs 1, and counting a whole CPU needs 0";
  const ThreadRegistration registration;
  int code = 0;
  library.PAPI_event_name_to_code(event.counter.c_str(), &code);
  if (IS_PRESET(code) && library.PAPI_query_event(code) != PAPI_OK)
    return library.PAPI_query_event(PAPI_TOT_CYC) == PAPI_OK
               ? "PAPI " + version() +
                     " does not define it for this CPU; `papi_avail -a` lists the rest"
               : "PAPI " + version() + " has no presets for this CPU; " + adviseUpgrade();
  const char *reason = library.PAPI_strerror(error);
  return std::string("PAPI cannot count it (") + (reason ? reason : "unknown error") +
         "); another tool may hold the counters, or try `papi_command_line EVENT`";
}

} // namespace pragmeter::papi
