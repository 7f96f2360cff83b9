#include "runtime/counters/SystemSource.h"

#include "profile/Events.h"
#include "runtime/counters/Names.h"

#include <cerrno>
#include <ctime>
#include <limits>
#include <optional>
#include <sys/resource.h>
#include <utility>

namespace pragmeter {
namespace {

enum class Figure { CpuTime = 1, PageFaults, ContextSwitches };
constexpr int figureBits = 2;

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
    if (spellsEvent(event, name))
      return figure;
  return std::nullopt;
}

/// `figures` lists what to read, the first in its lowest bits.
int readFigures(int figures, long long *values) {
  rusage usage{};
  bool hasUsage = false;
  for (; figures; figures >>= figureBits) {
    const auto figure = Figure(figures & ((1 << figureBits) - 1));
    if (figure == Figure::CpuTime) {
      timespec time{};
      if (clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time) != 0)
        return errno;
      *values++ = time.tv_sec * 1'000'000'000LL + time.tv_nsec;
      continue;
    }
    if (!std::exchange(hasUsage, true) && getrusage(RUSAGE_THREAD, &usage) != 0)
      return errno;
    *values++ = figure == Figure::PageFaults ? usage.ru_minflt + usage.ru_majflt
                                             : usage.ru_nvcsw + usage.ru_nivcsw;
  }
  return 0;
}

class SystemSource final : public Source {
public:
  SystemSource() { reader = readFigures; }

  int add(const std::string &event) override {
    const auto figure = figureOf(event);
    if (!figure || bitsUsed + figureBits > std::numeric_limits<int>::digits)
      return EINVAL;
    handle |= int(*figure) << bitsUsed;
    bitsUsed += figureBits;
    return 0;
  }

  int start() override { return 0; }

private:
  int bitsUsed = 0;
};

} // namespace

std::unique_ptr<Source> openSystemSource() { return std::make_unique<SystemSource>(); }
bool systemCanCount(std::string_view event) { return figureOf(event).has_value(); }
bool isContextSwitches(std::string_view event) {
  return figureOf(event) == Figure::ContextSwitches;
}
bool isCpuTime(std::string_view event) { return figureOf(event) == Figure::CpuTime; }

} // namespace pragmeter
