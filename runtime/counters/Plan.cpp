#include "runtime/counters/Counters.h"

#include "runtime/counters/Names.h"
#include "runtime/counters/Papi.h"
#include "runtime/counters/PerfSource.h"
#include "runtime/counters/SystemSource.h"
#include "runtime/counters/Trial.h"

#include <algorithm>
#include <chrono>
#include <unistd.h>

namespace pragmeter {
namespace {

constexpr std::string_view cpi[] = {events::cycles, events::instructions};
constexpr std::string_view cache[] = {events::l1Misses, "PAPI_L1_DCA|PAPI_LST_INS",
                                      events::l2Misses, events::l3Misses, events::instructions};
constexpr std::string_view branch[] = {events::branchMisses, "PAPI_BR_INS|PAPI_BR_CN"};
constexpr std::string_view flops[] = {"PAPI_FP_OPS|PAPI_DP_OPS", "PAPI_FP_OPS|PAPI_SP_OPS"};
constexpr std::string_view os[] = {events::taskClock, events::pageFaults, events::contextSwitches};
constexpr EventGroup groups[] = {
    {"cpi", cpi}, {"cache", cache}, {"branch", branch}, {"flops", flops}, {"os", os}};

/// Where PAPI has no preset, or does not work at all, the kernel may still count the event.
PlannedEvent fallBack(PlannedEvent refused) {
  if (systemCanCount(refused.name))
    return PlannedEvent(refused.name, systemSource,
                        "taken from the kernel's accounting, because " + refused.remark);
  const std::string generic(genericEventFor(refused.name));
  if (generic.empty() || papi::isUsedByProgram())
    return refused;
  if (std::string off = whyPmuIsOff(); !off.empty())
    return PlannedEvent(refused.name, noSource, std::move(off));
  PlannedEvent failure(generic);
  // PAPI goes first, since it can read a counter with no system call.
  for (PlannedEvent event : {papi::lookUp(generic), PlannedEvent(generic, perfSource)}) {
    event.name = refused.name;
    event.usesPmu = true;
    tryAlone(event);
    if (event.source != noSource) {
      event.remark = "counted with the kernel's generic events, because " + refused.remark;
      return event;
    }
    failure = std::move(event);
  }
  refused.remark = failure.remark + (failure.stayedZero ? "" : ", and " + refused.remark);
  return refused;
}

/// Applies what follows a name, as in sde:::meter::joules@node.
void applySuffixes(PlannedEvent &event, std::string_view suffixes) {
  while (!suffixes.empty() && event.source != noSource) {
    const std::string_view word = suffixes.substr(1, suffixes.find('@', 1) - 1);
    suffixes.remove_prefix(word.size() + 1);
    const auto isWord = [&](std::string_view name) { return equalIgnoringCase(name, word); };
    const size_t scope = std::ranges::find_if(scopeNames, isWord) - scopeNames;
    const size_t combining = std::ranges::find_if(combiningNames, isWord) - combiningNames;
    if (event.scope == EventScope::Thread)
      event = PlannedEvent(event.name, noSource,
                           "each thread counts it for itself, so leave out @" + std::string(word));
    else if (combining < std::size(combiningNames))
      event.combining = Combining(combining);
    else if (scope < std::size(scopeNames) && EventScope(scope) != EventScope::Thread)
      event.scope = EventScope(scope);
    else
      event = PlannedEvent(event.name, noSource,
                           "@" + std::string(word) + " is none of @process, @node, @sum and @max");
  }
}

class Planner {
public:
  void request(const std::string &name) {
    const auto group = std::ranges::find_if(
        groups, [&](const EventGroup &known) { return equalIgnoringCase(known.name, name); });
    if (group == std::end(groups))
      return addFirstThatWorks(name);
    for (const std::string_view alternatives : group->figures)
      addFirstThatWorks(alternatives);
  }

  CounterPlan finish() && {
    gatherNotes();
    if (plan.countable())
      timeReading();
    return std::move(plan);
  }

private:
  const PlannedEvent *find(std::string_view name) const {
    const auto found = std::ranges::find_if(plan.events, [&](const PlannedEvent &event) {
      return equalIgnoringCase(event.name, name);
    });
    return found == plan.events.end() ? nullptr : &*found;
  }

  PlannedEvent attempt(const std::string &name, std::string_view suffixes) const {
    PlannedEvent event =
        isContextSwitches(name) ? PlannedEvent(name, systemSource) : papi::lookUp(name);
    tryAlone(event);
    if (event.source == noSource)
      event = fallBack(std::move(event));
    if (isCpuTime(name))
      event.unit = "ns";
    applySuffixes(event, suffixes);
    if (event.source != noSource && !fitsBeside(event, plan)) {
      event.source = noSource;
      event.remark = "too many events for the CPU's counters; count these in another run";
    }
    if (event.source != noSource && event.usesPmu && access("/sys/devices/cpu_atom", F_OK) == 0)
      event.remark.append(event.remark.empty() ? "" : "; ")
          .append("this CPU has two kinds of core and the event counts on one; pin the program to "
                  "the cores in /sys/devices/cpu_core/cpus");
    return event;
  }

  /// If none works, the first is listed with its reason.
  void addFirstThatWorks(std::string_view alternatives) {
    if (plan.events.size() == mostEvents) {
      overflowed = true;
      return;
    }
    std::vector<PlannedEvent> failed;
    for (const std::string &given : splitEvents(alternatives)) {
      const std::string name = given.substr(0, given.find('@', 1));
      const PlannedEvent *listed = find(name);
      PlannedEvent event = listed ? *listed : attempt(name, given.substr(name.size()));
      if (event.source != noSource) {
        if (!listed)
          plan.events.push_back(std::move(event));
        return;
      }
      failed.push_back(std::move(event));
    }
    if (!failed.empty() && !find(failed.front().name))
      plan.events.push_back(std::move(failed.front()));
  }

  void gatherNotes() {
    const auto &events = plan.events;
    for (auto event = events.begin(); event != events.end(); ++event) {
      const std::string &remark = event->remark;
      if (remark.empty() || std::ranges::find(events, remark, &PlannedEvent::remark) != event)
        continue;
      std::string note = event->name;
      for (auto other = event + 1; other != events.end(); ++other)
        if (other->remark == remark)
          note.append(", ").append(other->name);
      plan.notes.push_back(note.append(": ").append(remark));
    }
    if (overflowed)
      plan.notes.push_back("PRAGMETER_EVENTS: only the first " + std::to_string(mostEvents) +
                           " events are used");
  }

  void timeReading() {
    const Counters counters(plan, plan.countable());
    int64_t values[mostEvents];
    using Clock = std::chrono::steady_clock;
    std::chrono::nanoseconds shortest = std::chrono::nanoseconds::max();
    for (int attempt = 0; attempt < 8; ++attempt) {
      const Clock::time_point start = Clock::now();
      counters.read(values);
      shortest = std::min(shortest, Clock::now() - start);
    }
    plan.readNanoseconds = double(shortest.count());
  }

  CounterPlan plan;
  bool overflowed = false;
};

} // namespace

std::span<const EventGroup> eventGroups() { return groups; }

std::vector<std::string> splitEvents(std::string_view list) {
  constexpr std::string_view blanksAndSeparators = " \t\r\n,|";
  std::vector<std::string> names;
  for (size_t start = 0;
       (start = list.find_first_not_of(blanksAndSeparators, start)) != list.npos;) {
    const std::string_view name = list.substr(start, list.find_first_of(",|", start) - start);
    names.emplace_back(name.substr(0, name.find_last_not_of(blanksAndSeparators) + 1));
    start += name.size();
  }
  return names;
}

CounterPlan planCounters(const std::vector<std::string> &requested) {
  Planner planner;
  for (const std::string &name : requested)
    planner.request(name);
  return std::move(planner).finish();
}

} // namespace pragmeter
