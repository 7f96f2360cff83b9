// The events that reports know by name. Any other event is shown as a plain count.
#pragma once

#include <string_view>

namespace pragmeter::events {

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

/// These two count nanoseconds.
constexpr std::string_view taskClock = "perf::TASK-CLOCK";
constexpr std::string_view cpuClock = "perf::CPU-CLOCK";
constexpr std::string_view pageFaults = "perf::PAGE-FAULTS";
/// From getrusage, because perf shows an ordinary user none.
constexpr std::string_view contextSwitches = "os::CONTEXT-SWITCHES";

} // namespace pragmeter::events
