#include "runtime/counters/papi/Components.h"

#include "runtime/counters/Names.h"
#include "runtime/counters/Papi.h"
#include "runtime/counters/papi/Library.h"

namespace pragmeter::papi {
namespace {

// Any other component is taken to count for the whole node.
constexpr std::string_view ofThread[] = {"perf_event", "appio"};
constexpr std::string_view ofProcess[] = {"sde", "io", "cuda", "rocm", "rocp_sdk", "intel_gpu"};
/// All that these read is a gauge, except energy.
constexpr std::string_view sensors[] = {
    "amd_smi", "coretemp", "emon",         "host_micpower", "libmsr",   "lmsensors",  "micpower",
    "nvml",    "powercap", "powercap_ppc", "rapl",          "rocm_smi", "sensors_ppc"};

/// The ways of deriving a preset that need no floating point.
constexpr std::string_view inIntegers[] = {"NOT_DERIVED", "DERIVED_ADD", "DERIVED_SUB"};

bool isAmong(std::string_view name, std::span<const std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

PlannedEvent refuseAsNoInteger(const std::string &name) {
  return PlannedEvent(name, noSource,
                      "its values are not whole numbers; count an integer form of it");
}

bool isSoftware(const std::string &name) {
  return std::ranges::any_of(
      std::array{"CLOCK", "FAULTS", "SWITCHES", "MIGRATIONS", "_SW_", "DUMMY"}, [&](auto part) {
        return containsIgnoringCase(name, part) &&
               (containsIgnoringCase(name, "perf::") || name.find(':') == name.npos);
      });
}

/// A software-defined event does not tell its kind, but a counter starts from 0 each time.
PlannedEvent probeSoftwareDefined(PlannedEvent event) {
  long long readings[4] = {};
  for (long long &reading : readings)
    if (const auto set = openSource(); set && !set->add(event.name) && !set->start())
      set->read(&reading);
  const auto [least, most] = std::ranges::minmax(readings);
  constexpr long long leastAddress = 1LL << 32; // A recorder gives a new pointer at each reading.
  if (looksLikeDouble(most) || (least != most && least > leastAddress))
    return refuseAsNoInteger(event.name);
  if (least == most && most != 0 && most != notRegistered)
    event.combining = Combining::Max;
  return event;
}

} // namespace

PlannedEvent describeByComponent(const std::string &name, int code) {
  PlannedEvent event(name, std::max(library.PAPI_get_event_component(code), 0));
  const auto *found = library.PAPI_get_component_info(event.source);
  const std::string_view component = found ? found->name : "";
  const auto info = std::make_unique<PAPI_event_info_t>();
  library.PAPI_get_event_info(code, info.get());
  const std::string_view formula = info->derived;
  event.usesFloats =
      component != "perf_event" || !(formula.empty() || isAmong(formula, inIntegers));
  if (component == "perf_event") {
    event.usesPmu = !isSoftware(name);
    if (containsIgnoringCase(name, ":cpu="))
      event.scope = EventScope::Node;
    return event;
  }

  event.scope = isAmong(component, ofThread)    ? EventScope::Thread
                : isAmong(component, ofProcess) ? EventScope::Process
                                                : EventScope::Node;
  if (component == "sde")
    return probeSoftwareDefined(std::move(event));
  if (info->data_type == PAPI_DATATYPE_FP64 || info->data_type == PAPI_DATATYPE_BIT64)
    return refuseAsNoInteger(name);
  event.unit = containsIgnoringCase(name, "_UJ:")   ? "uJ"
               : containsIgnoringCase(name, "_UW:") ? "uW"
                                                    : info->units;
  event.restartsAtZero = component == "powercap";
  const bool isEnergy =
      containsIgnoringCase(name, "ENERGY") && !containsIgnoringCase(name, "RANGE");
  if (event.scope != EventScope::Thread &&
      (info->value_type == PAPI_VALUETYPE_ABSOLUTE || info->timescope == PAPI_TIMESCOPE_POINT ||
       (isAmong(component, sensors) && !isEnergy)))
    event.combining = Combining::Max;
  return event;
}

} // namespace pragmeter::papi
