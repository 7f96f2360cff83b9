#include "runtime/counters/SystemSource.h"

#include "profile/Events.h"

#include <algorithm>
#include <cerrno>
#include <ctime>
#include <optional>
#include <sys/resource.h>
#include <vector>

namespace pragmeter {
namespace {

enum class Figure { CpuTime, PageFaults, ContextSwitches };

/// libpfm takes each of its names in any case, and with or without the prefix.
std::optional<Figure> figureOf(std::string_view event) {
  constexpr std::pair<std::string_view, Figure> names[] = {
      {events::taskClock, Figure::CpuTime},
      {events::cpuClock, Figure::CpuTime},
      {events::pageFaults, Figure::PageFaults},
      {events::contextSwitches, Figure::ContextSwitches},
      {"perf::CONTEXT-SWITCHES", Figure::ContextSwitches},
      {"perf::CS", Figure::ContextSwitches},
      {"perf::PERF_COUNT_SW_CONTEXT_SWITCHES", Figure::ContextSwitches},
  };
  for (const auto &[name, figure] : names)
    if (equalIgnoringCase(event, name) ||
        equalIgnoringCase(event, name.substr(name.find("::") + 2)))
      return figure;
  return std::nullopt;
}

class SystemSource final : public Source {
public:
  int add(const std::string &event) override {
    const auto figure = figureOf(event);
    if (!figure)
      return ENOENT;
    figures.push_back(*figure);
    (figure == Figure::CpuTime ? needsClock : needsUsage) = true;
    return 0;
  }

  int start() override { return 0; }

  bool read(long long *values) override {
    rusage usage{};
    timespec time{};
    if ((needsUsage && getrusage(RUSAGE_THREAD, &usage) != 0) ||
        (needsClock && clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time) != 0))
      return false;
    for (const Figure figure : figures) {
      if (figure == Figure::CpuTime)
        *values++ = time.tv_sec * 1'000'000'000LL + time.tv_nsec;
      else if (figure == Figure::PageFaults)
        *values++ = usage.ru_minflt + usage.ru_majflt;
      else
        *values++ = usage.ru_nvcsw + usage.ru_nivcsw;
    }
    return true;
  }

private:
  std::vector<Figure> figures;
  bool needsClock = false, needsUsage = false;
};

} // namespace

std::unique_ptr<Source> openSystemSource() { return std::make_unique<SystemSource>(); }
bool systemCanCount(std::string_view event) { return figureOf(event).has_value(); }
bool isContextSwitches(std::string_view event) {
  return figureOf(event) == Figure::ContextSwitches;
}

bool equalIgnoringCase(std::string_view left, std::string_view right) {
  const auto upper = [](char c) { return c >= 'a' && c <= 'z' ? c - ('a' - 'A') : c; };
  return std::ranges::equal(left, right, {}, upper, upper);
}

} // namespace pragmeter
