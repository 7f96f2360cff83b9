// What an event counts, and the events that reports know by name.
#pragma once

#include "support/Sum.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace pragmeter {
namespace events {

constexpr std::string_view cycles = "PAPI_TOT_CYC";
constexpr std::string_view instructions = "PAPI_TOT_INS";

constexpr std::string_view branches = "PAPI_BR_INS";
constexpr std::string_view conditionalBranches = "PAPI_BR_CN";
constexpr std::string_view branchMisses = "PAPI_BR_MSP";

constexpr std::string_view l1Misses = "PAPI_L1_DCM";
constexpr std::string_view l1Accesses = "PAPI_L1_DCA";
/// Stands in for l1Accesses, which Intel's cores lack.
constexpr std::string_view loadsAndStores = "PAPI_LST_INS";
constexpr std::string_view l2Misses = "PAPI_L2_DCM";
constexpr std::string_view l2Accesses = "PAPI_L2_DCA";
constexpr std::string_view l3Misses = "PAPI_L3_TCM";
constexpr std::string_view l3Accesses = "PAPI_L3_TCA";

constexpr std::string_view flops = "PAPI_FP_OPS";
constexpr std::string_view doubleFlops = "PAPI_DP_OPS";
constexpr std::string_view singleFlops = "PAPI_SP_OPS";

constexpr std::string_view taskClock = "perf::TASK-CLOCK";
constexpr std::string_view cpuClock = "perf::CPU-CLOCK";
constexpr std::string_view pageFaults = "perf::PAGE-FAULTS";
/// From getrusage, because perf shows an ordinary user none.
constexpr std::string_view contextSwitches = "os::CONTEXT-SWITCHES";

} // namespace events

/// Whose activity an event counts.
enum class EventScope { Thread, Process, Node };
constexpr std::string_view scopeNames[] = {"thread", "process", "node"};

/// A counter's increases add up. Of a gauge, such as a temperature, the highest reading is kept.
enum class Combining { Sum, Max };
constexpr std::string_view combiningNames[] = {"sum", "max"};

struct Event {
  Event() = default;
  /// A thread's own count, as all are in a profile that only names its events.
  explicit Event(std::string_view name)
      : name(name), unit(name == events::taskClock || name == events::cpuClock ? "ns" : "") {}

  std::string name;
  std::string unit; ///< As its source spells it, and empty for a plain count.
  EventScope scope = EventScope::Thread;
  Combining combining = Combining::Sum;

  bool operator==(const Event &) const = default;
  bool isGauge() const { return combining == Combining::Max; }
  /// Whether its rows may simply be added up, over all threads and processes.
  bool addsUp() const { return scope != EventScope::Node && !isGauge(); }
};

/// `events.size()` if it is not there.
size_t indexOfEvent(std::span<const Event> events, std::string_view name);

/// Converts an event's values to nanoseconds ("ns"), joules ("J") or watts ("W").
struct UnitConversion {
  std::string_view unit; ///< Empty if its unit is none of these kinds.
  double factor = 1;
};
UnitConversion conversionOf(const Event &event);

/// In the event's own kind of unit: 79,920 or 31.4 ms or 3.14 kJ.
std::string showCounter(const Event &event, std::optional<Sum> value);

/// How a region's figure comes about, in words that follow the event's name.
std::string_view describeEvent(const Event &event);

} // namespace pragmeter
