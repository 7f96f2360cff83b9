#include "runtime/process/Incidents.h"

#include "runtime/process/Board.h"
#include "runtime/process/Limits.h"

#include <pragmeter/abi.h>

namespace pragmeter {
namespace {

std::string describe(Incident incident, uint64_t count) {
  const auto some = [count](const char *one, const char *many) {
    return std::to_string(count) + " " + (count == 1 ? one : many);
  };
  switch (incident) {
  case Incident::Abandoned:
    return some("region was", "regions were") +
           " left without a stop, as by longjmp, and timed until the next start or outer stop";
  case Incident::UnmatchedStop:
    return some("stop was", "stops were") +
           " ignored because the region was not open on that thread; keep regions from spanning "
           "a switch of fibers or threads";
  case Incident::TooDeep:
    return some("call was", "calls were") + " nested more than " + std::to_string(deepestNesting) +
           " deep, and folded into the enclosing region";
  case Incident::TooManyPaths:
    return some("call was", "calls were") +
           " folded into the enclosing region, because a thread reached the limit of " +
           std::to_string(mostPathsPerThread) +
           " call paths; annotate fewer functions, or filter some out";
  case Incident::OutOfMemory:
    return some("call was", "calls were") + " not measured, because memory ran out";
  case Incident::UnknownAbi:
    return "some regions were not measured: they were built for another version of the runtime's "
           "ABI than " +
           std::to_string(PRAGMETER_ABI_VERSION) + "; build and run with the same Pragmeter";
  case Incident::WorkOutsideRegion:
    return some("'add' directive", "'add' directives") +
           " ran with no region open, so that work is in no row";
  case Incident::CountersLost:
    return "some counters could not be started or read on " + some("thread", "threads") +
           "; another tool may hold them, or the limit on open files (ulimit -n) is too low";
  case Incident::TooManyTaskKinds:
    return "barrier waits are unknown, and some tasks count where they ran: the program has more "
           "task "
           "constructs than can be followed on libgomp; use LLVM's libomp";
  case Incident::CountedCodeCameLate:
    return "code built with --work was loaded after regions had begun, so threads that had entered "
           "one count no work; build the program's own files with --work too";
  case Incident::FirstInHandler:
    return some("call was", "calls were") +
           " not measured: a signal handler entered a thread's first region, and counters cannot "
           "be started there";
  case Incident::UnmatchedEnd:
    return some("call of pragmeter_end, or pop of a range, was",
                "calls of pragmeter_end, or pops of a range, were") +
           " ignored, because no such region was open on that thread";
  case Incident::LeftOpen:
    return some("named region was", "named regions were") +
           " left open, and timed until the enclosing region, the thread or the program ended; "
           "call pragmeter_end, or pop the range, on every way out";
  case Incident::EndedInside:
    return some("named region was", "named regions were") +
           " ended inside a region that began later, and so timed for too long; make them nest";
  case Incident::Nameless:
    return some("region had", "regions had") + " a null or empty name, and went into '(no name)'";
  case Incident::NameTooLong:
    return some("name was", "names were") + " cut to the limit of " + std::to_string(longestName) +
           " bytes";
  case Incident::TooManyNames:
    return some("call", "calls") + " went into '(other names)', because a process reached the " +
           "limit of " + std::to_string(mostNames) +
           " names made at run time; keep step numbers and the like out of them";
  case Incident::AlreadyMeasured:
    return "the program was built with Pragmeter, so --preload added no region to its own";
  case Incident::Count:
    break;
  }
  return {};
}

} // namespace

void record(Incident incident, uint64_t times) {
  board().incidents[size_t(incident)].fetch_add(times, std::memory_order_relaxed);
}

std::vector<std::string> describeIncidents(const Board &board) {
  std::vector<std::string> notes;
  for (size_t index = 0; index < size_t(Incident::Count); ++index)
    if (const uint64_t count = board.incidents[index])
      notes.push_back(describe(Incident(index), count));
  return notes;
}

} // namespace pragmeter
