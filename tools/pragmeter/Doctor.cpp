// `pragmeter doctor`: proves each counter by counting with it, through the runtime's own code.
#include "runtime/counters/Counters.h"
#include "runtime/counters/Papi.h"
#include "runtime/counters/Trial.h"
#include "runtime/device/cuda/library/Diagnosis.h"
#include "runtime/system/Clock.h"
#include "runtime/system/Environment.h"
#include "runtime/system/Files.h"
#include "support/Text.h"
#include "support/commands/Prefix.h"
#include "tools/pragmeter/Commands.h"

#include <algorithm>
#include <cstdlib>
#include <fmt/format.h>
#include <unistd.h>

namespace pragmeter {
namespace {

/// For far longer than a trial, and with something for the kernel's events too.
void exercise() {
  for (int round = 0; round < 200; ++round)
    exerciseProcessor();
  usleep(1000);
}

void say(std::string_view topic, const std::string &text) {
  fmt::print("{}", wrap(fmt::format("{:<10}", topic), printable(text)));
}

bool checkInstallation() {
  std::string missing;
  for (const char *file : {"pragmeter.cfg", "lib/pragmeter/plugin.so", "lib/libpragmeter.so.1",
                           "lib/pragmeter/keeper", "lib/pragmeter/report.so"})
    if (const auto path = installPrefix() / file; !std::filesystem::exists(path))
      missing += (missing.empty() ? "" : ", ") + path.string();
  say("Build", missing.empty() ? "pragmeter-cc COMPILER, or Clang with --config=" +
                                     (installPrefix() / "pragmeter.cfg").string()
                               : "missing " + missing + "; build or install Pragmeter again");
  return missing.empty();
}

void describeMachine() {
  chooseClock(ClockChoice::Automatic);
  usleep(1000);
  say("Clock", fmt::format("{}; two readings take {:.0f} ns",
                           usesCycleCounter() ? "the cycle counter"
                                              : "clock_gettime, as the cycle counter is not steady",
                           ticksPerClockPair() * nanosecondsPerTick()));
  const std::string problem = papi::load();
  say("PAPI", problem.empty() ? "release " + papi::version() : problem);
  const auto paranoia = readFile("/proc/sys/kernel/perf_event_paranoid");
  say("Kernel", paranoia ? "perf_event_paranoid is " + paranoia->substr(0, paranoia->find('\n'))
                         : "no perf events");
}

/// Empty for a plain count of one thread.
std::string kindOf(const Event &event) {
  std::string text = event.unit.empty() ? "" : " " + printable(event.unit);
  if (event.scope != EventScope::Thread)
    text += fmt::format(" ({}, {})", scopeNames[size_t(event.scope)],
                        combiningNames[size_t(event.combining)]);
  return text;
}

class Examination {
public:
  /// Returns whether all the events counted, together.
  bool check(std::string_view title, const std::vector<std::string> &requested) {
    const CounterPlan plan = planCounters(requested);
    int64_t before[mostEvents] = {}, after[mostEvents] = {};
    uint64_t read = 0;
    if (plan.countable()) {
      const Counters counters(plan, plan.countable());
      read = counters.read(before);
      exercise();
      read &= counters.read(after);
    }
    bool allCounted = true;
    for (size_t index = 0; index < plan.events.size(); ++index) {
      const PlannedEvent &event = plan.events[index];
      const bool counted = read >> index & 1;
      const int64_t count = after[index] - (event.isGauge() ? 0 : before[index]);
      std::string remark = event.remark;
      if (!counted && event.source != noSource)
        remark = "it could not be read; another tool may hold the counters";
      else if (counted && count == 0)
        remark = "it stayed 0 in a test of memory, branches and arithmetic; make sure that it "
                 "counts on code where you expect it";
      const std::string outcome = !counted ? "unavailable"
                                  : count == 0
                                      ? "unproven"
                                      : fmt::format("ok, counted {}{}", count, kindOf(event));
      fmt::print("{:<10}{:<23} {}{}\n", index ? "" : title, shorten(printable(event.name), 60),
                 outcome, footnote(remark));
      allCounted &= counted && count != 0;
    }
    return allCounted;
  }

  void printFootnotes() const {
    for (size_t index = 0; index < remarks.size(); ++index)
      fmt::print("{}{}", index ? "" : "\n",
                 wrap(fmt::format("[{}] ", index + 1), printable(remarks[index])));
  }

private:
  std::string footnote(const std::string &remark) {
    if (remark.empty())
      return {};
    const size_t index = std::ranges::find(remarks, remark) - remarks.begin();
    if (index == remarks.size())
      remarks.push_back(remark);
    return fmt::format(" [{}]", index + 1);
  }

  std::vector<std::string> remarks;
};

} // namespace

int doctorCommand(const std::vector<std::string> &events) {
  bool healthy = checkInstallation();
  describeMachine();
  if (events.empty()) // Starting CUDA can take seconds.
    say("GPU", cupti::describeGpus());
  fmt::print("\n");

  Examination examination;
  std::vector<std::string> required;
  for (const std::string &list : events)
    std::ranges::move(splitEvents(list), std::back_inserter(required));
  if (!required.empty()) {
    healthy &= examination.check("Asked for", required);
  } else {
    for (const EventGroup &group : eventGroups())
      examination.check(group.name, {std::string(group.name)});
    if (const auto setting = trimmed(environment("PRAGMETER_EVENTS"));
        !setting.empty() && !meansNothing(setting))
      examination.check("Setting", splitEvents(setting));
  }
  examination.printFootnotes();
  return healthy ? 0 : 1;
}

} // namespace pragmeter
