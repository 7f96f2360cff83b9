#include "runtime/counters/Counters.h"

#include "runtime/counters/Papi.h"
#include "runtime/counters/PerfSource.h"
#include "runtime/counters/SystemSource.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace pragmeter {
namespace {

/// Each event on each thread takes a file descriptor, and the program needs some too.
bool descriptorsArePlenty() {
  rlimit limit{};
  const int lowestFree = open("/", O_PATH | O_CLOEXEC);
  if (lowestFree < 0)
    return false;
  close(lowestFree);
  return getrlimit(RLIMIT_NOFILE, &limit) != 0 || rlim_t(lowestFree) < limit.rlim_cur / 4 * 3;
}

} // namespace

void prepareCounters() { papi::load(); }

std::unique_ptr<Source> openSource(int source) {
  if (source == systemSource)
    return openSystemSource();
  if (!descriptorsArePlenty())
    return nullptr;
  return source == perfSource ? openPerfSource() : papi::openSource();
}

uint64_t CounterPlan::countable() const {
  return select([](const Event &) { return true; });
}

uint64_t CounterPlan::perThread() const {
  return select([](const Event &event) { return event.scope == EventScope::Thread; });
}

Counters::Counters(const CounterPlan &plan, uint64_t selected) {
  while (selected) {
    const int source = plan.events[std::countr_zero(selected)].source;
    uint64_t left =
        selected & plan.select([&](const PlannedEvent &e) { return e.source == source; });
    selected &= ~left;
    Set set{openSource(source)};
    for (; left; left &= left - 1) {
      const int index = std::countr_zero(left);
      if (const int error = set.source ? set.source->add(plan.events[index].counter) : EMFILE)
        lastError = error;
      else
        set.events |= uint64_t{1} << index;
    }
    if (!set.events)
      continue;
    set.isContiguous =
        std::countr_one(set.events >> std::countr_zero(set.events)) == std::popcount(set.events);
    if (const int error = set.source->start())
      lastError = error;
    else
      sets.push_back(std::move(set));
  }
}

} // namespace pragmeter
