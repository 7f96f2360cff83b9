// pw_print and pw_print_table, in the layouts that scripts written for papi-wrap expect.
#include "papi-wrap/library/Collectors.h"
#include "papi-wrap/library/Entry.h"
#include "runtime/openmp/Visibility.h"
#include "runtime/process/Postings.h"
#include "runtime/process/Process.h"
#include "runtime/system/Files.h"
#include "runtime/threads/Tallies.h"
#include "runtime/threads/ThreadState.h"
#include "support/Format.h"
#include "support/Text.h"

#include <algorithm>
#include <fcntl.h>
#include <unistd.h>
#include <utility>

namespace pragmeter {
namespace {

constexpr std::string_view rule =
    "--------------------------------------------------------------------------------\n";

constinit bool hasPrinted = false; // Guarded by printMutex.
constinit Mutex printMutex;

double secondsOf(uint64_t nanoseconds) { return static_cast<double>(nanoseconds) / 1e9; }

class Printout {
public:
  Printout() : collectors(collected()) {
    for (size_t event = 0; event < plan.events.size(); ++event)
      if (plan.countable >> event & 1)
        events.push_back(event);
  }

  std::string list(size_t teamSize) const {
    for (const Collected &collector : collectors)
      if (!events.empty())
        teamSize = std::max(teamSize, collector.counts.size() / plan.events.size());
    const size_t columns = teamSize > 1 ? teamSize : 0;
    std::string text(rule);
    for (const Collected &collector : collectors) {
      text += fmt::format("   Collector {} :: wall time {:g} seconds\n", printable(collector.name),
                          secondsOf(collector.nanoseconds));
      for (size_t thread = 0; thread < columns && !events.empty(); ++thread)
        text += fmt::format("   THREAD{:2}", thread);
      text += events.empty() ? "PAPI-WRAP :: no hardware events to print\n" : " [      TOTAL ]\n";
      for (size_t event : events) {
        for (size_t thread = 0; thread < columns; ++thread)
          text += fmt::format(" {:>10}", count(collector, event, thread, thread + 1));
        text += fmt::format(" [ {:>10} ]\t{}\n", count(collector, event), nameOf(event));
      }
      text += rule;
    }
    return text;
  }

  std::string table() const {
    std::vector<const Collected *> order;
    uint64_t total = 0;
    for (const Collected &collector : collectors) {
      order.push_back(&collector);
      total += collector.nanoseconds;
    }
    std::ranges::sort(order, {}, [](const Collected *c) { return std::pair(~c->nanoseconds, c); });

    const auto widthOf = [&](size_t event) {
      return std::max<size_t>(16, nameOf(event).size() + 1);
    };
    std::string text = fmt::format("{}{:25}{:>13}{:>9}", rule, "collector", "time", "time (%)");
    for (size_t event : events)
      text += fmt::format("{:>{}}", nameOf(event), widthOf(event));
    text.append("\n").append(rule);
    for (const Collected *collector : order) {
      const double seconds = secondsOf(collector->nanoseconds);
      text += fmt::format("{:25}{:13.4f}{:9.2f}", printable(collector->name), seconds,
                          100 * seconds / secondsOf(std::max<uint64_t>(total, 1)));
      for (size_t event : events)
        text += fmt::format(" {:>{}}", count(*collector, event), widthOf(event) - 1);
      text += '\n';
    }
    return text + fmt::format("{:25}{:13.4f}\n{}", "TOTAL", secondsOf(total), rule);
  }

  /// Why figures are absent. What all ranks would say alike, only the first says.
  void explain(bool isFirst) const {
    if (isFirst && job().rank.value_or(0) == 0)
      for (const std::string &note : plan.notes)
        warn(note);
    for (const std::string &note : describeSharedFaults(board().counterFaults, plan.events))
      warn(note);
    if (unseenTeams && !events.empty())
      warn(std::string("collectors have no counts, as OpenMP teams went unseen: ") + unseenTeams);
    for (size_t event : events) {
      if (lostTallyEvents >> event & 1)
        warn(nameOf(event) + " could not be counted on every thread");
      else if (isFirst && settings().debug)
        warn("collectors count " + nameOf(event));
    }
    for (const Collected &collector : collectors) {
      const std::string name = "collector '" + printable(collector.name) + "'";
      if (collector.countsAreLost)
        warn(name + " has no counts: stop it on the thread, and in the team, that started it");
      if (isFirst && collector.runningOn)
        warn(name + " is still running; its figures end at its latest stop");
    }
  }

private:
  std::string nameOf(size_t event) const { return printable(plan.events[event].name); }

  /// Summed over the threads from `first` to before `end`.
  std::string count(const Collected &collector, size_t event, size_t first = 0,
                    size_t end = SIZE_MAX) const {
    if (unseenTeams || collector.countsAreLost || (lostTallyEvents >> event & 1))
      return "-";
    if (plan.shared >> event & 1) {
      const int64_t total = collector.sharedCounts.empty() ? 0 : collector.sharedCounts[event];
      const bool isKnown = end == SIZE_MAX && !(board().counterFaults.spoiled() >> event & 1) &&
                           total != SharedCounters::noReading;
      return isKnown ? std::to_string(total) : "-";
    }
    const size_t stride = plan.events.size();
    int64_t sum = 0;
    for (size_t thread = first; thread < std::min(end, collector.counts.size() / stride); ++thread)
      sum += collector.counts[thread * stride + event];
    return std::to_string(sum);
  }

  std::vector<Collected> collectors;
  const char *unseenTeams = whyTeamsGoUnseen();
  const CounterFacts plan = readPosting<CounterFacts>(board().counterFacts, View());
  std::vector<size_t> events; ///< Those of the plan that can be counted.
};

void deliver(const std::string &text, bool isFirst) {
  if (job().hasSeveralRanks() && !describeProcess(board().life).forked) {
    const std::string path =
        fmt::format("pw_output_{}_{}.txt", *job().rank, job().size.value_or(0));
    const int file =
        open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | (isFirst ? O_TRUNC : O_APPEND), 0666);
    int error = file < 0 ? errno : writeAll(file, text);
    if (file >= 0 && close(file) != 0 && !error)
      error = errno;
    if (!error)
      return;
    warn("cannot write " + path + ": " + describeError(error) + "; here it is instead");
  }
  writeStandard(STDERR_FILENO, text);
}

template <typename Layout> void print(Layout layout) try {
  if (hot.insideRuntime)
    return;
  const OverheadGuard guard;
  if (!startRuntime())
    return;
  const Printout printout;
  const std::scoped_lock lock(printMutex);
  const bool isFirst = !std::exchange(hasPrinted, true);
  printout.explain(isFirst);
  deliver(layout(printout), isFirst);
} catch (const std::exception &) {
  writeStandard(STDERR_FILENO, "pragmeter: out of memory, so the collectors are not printed\n");
}

} // namespace
} // namespace pragmeter

using namespace pragmeter;

PRAGMETER_API void pragmeter_collectors_print(int threads) {
  print([&](const Printout &printout) { return printout.list(std::max(threads, 1)); });
}

PRAGMETER_API void pragmeter_collectors_print_table() {
  print([](const Printout &printout) { return printout.table(); });
}
