#include "runtime/counters/Trial.h"

#include "runtime/counters/Names.h"
#include "runtime/counters/Papi.h"
#include "runtime/counters/PerfSource.h"
#include "runtime/system/Files.h"

#include <sys/mman.h>

namespace pragmeter {
namespace {

constexpr std::string_view raisedByAnyCode[] = {
    events::cycles,         events::instructions,   events::branches, events::conditionalBranches,
    events::l1Accesses,     events::loadsAndStores, "PAPI_REF_CYC",   "PAPI_LD_INS",
    "PAPI_SR_INS",          "PAPI_L1_DCR",          "PAPI_L1_DCW",    "perf::CYCLES",
    "perf::CPU-CYCLES",     "perf::INSTRUCTIONS",   "perf::BRANCHES", "perf::BRANCH-INSTRUCTIONS",
    "perf::L1-DCACHE-LOADS"};
constexpr std::string_view raisedByExercise[] = {events::branchMisses,
                                                 events::l1Misses,
                                                 events::l2Misses,
                                                 events::l2Accesses,
                                                 events::l3Misses,
                                                 events::l3Accesses,
                                                 events::flops,
                                                 events::doubleFlops,
                                                 events::singleFlops,
                                                 "PAPI_FP_INS",
                                                 "PAPI_L1_TCM",
                                                 "PAPI_L2_TCM",
                                                 "PAPI_L2_TCA",
                                                 "PAPI_BR_TKN",
                                                 "PAPI_BR_NTK",
                                                 "perf::BRANCH-MISSES",
                                                 "perf::CACHE-MISSES",
                                                 "perf::CACHE-REFERENCES",
                                                 "perf::L1-DCACHE-LOAD-MISSES"};

bool isAmong(const Event &event, std::span<const std::string_view> names) {
  return std::ranges::any_of(names, [&](auto name) { return spellsEvent(event.name, name); });
}

bool cannotStayZero(const Event &event) {
  return alwaysAdvances(event) || isAmong(event, raisedByExercise);
}

void evict(const volatile void *line) {
#if defined(__x86_64__)
  asm volatile("clflush (%0); mfence" ::"r"(line) : "memory");
#else
  asm volatile("dc civac, %0; dsb sy" ::"r"(line) : "memory");
#endif
}

struct Outcome {
  uint64_t read = 0;
  uint64_t advanced = 0;
  int error = 0;
};

Outcome runTrial(const CounterPlan &plan) {
  const Counters counters(plan, plan.countable());
  int64_t before[mostEvents] = {}, after[mostEvents] = {};
  Outcome outcome{counters.read(before), 0, counters.error()};
  exerciseProcessor();
  outcome.read &= counters.read(after);
  for (size_t index = 0; index < plan.events.size(); ++index)
    outcome.advanced |= uint64_t{after[index] != before[index]} << index;
  return outcome;
}

std::string whyRefused(const PlannedEvent &event, int error) {
  if (error == EMFILE)
    return "too few file descriptors are left for it; raise `ulimit -n`";
  if (std::string off = event.usesPmu ? whyPmuIsOff() : ""; !off.empty())
    return off;
  if (!error)
    return "it starts but cannot be read; another tool may hold the counters";
  if (event.source != perfSource)
    return papi::whyRefused(event, error);
  return "the kernel cannot count it on this CPU (" + describeError(error) + ")";
}

} // namespace

void exerciseProcessor() {
  constexpr size_t bytes = 4096;
  void *memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    return;
  auto *cells = static_cast<volatile unsigned char *>(memory);
  volatile double wide = 1;
  volatile float narrow = 1;
  uint64_t random = 1;
  for (int step = 0; step < 128; ++step) {
    random = random * 6364136223846793005 + 1442695040888963407;
    volatile unsigned char *cell = cells + (random >> 24) % bytes;
    *cell = 0;
    evict(cell);
    if ((random >> 63) != *cell)
      wide = wide * 0.5 + 1;
    else
      narrow = narrow * 0.5F + 1;
  }
  munmap(memory, bytes);
}

bool alwaysAdvances(const Event &event) { return isAmong(event, raisedByAnyCode); }

bool isRepeatable(const Event &event) {
  return alwaysAdvances(event) && !containsIgnoringCase(event.name, "CYC");
}

void tryAlone(PlannedEvent &event) {
  if (event.source == noSource)
    return;
  const Outcome outcome = runTrial({{event}, {}});
  event.stayedZero = outcome.read && !outcome.advanced;
  if (!outcome.read)
    event.remark = whyRefused(event, outcome.error);
  else if (event.stayedZero && cannotStayZero(event))
    event.remark = "the event starts but stays 0 on code that must raise it; a hypervisor may hide "
                   "it, or the thread ran on a kind of core that is not counted";
  else
    return;
  event.source = noSource;
}

bool fitsBeside(const PlannedEvent &event, const CounterPlan &plan) {
  CounterPlan together;
  for (const PlannedEvent &other : plan.events)
    if (other.source == event.source ||
        (other.source != noSource && other.usesPmu && event.usesPmu))
      together.events.push_back(other);
  if (together.events.empty())
    return true;
  // A thread can run one set of a component, so not both its own and the process's.
  if (together.select([&](const PlannedEvent &other) {
        return other.source == event.source &&
               (other.scope == EventScope::Thread) != (event.scope == EventScope::Thread);
      }))
    return false;
  together.events.push_back(event);
  const Outcome outcome = runTrial(together);
  return outcome.read == together.countable() &&
         !(together.select(alwaysAdvances) & ~outcome.advanced);
}

} // namespace pragmeter
