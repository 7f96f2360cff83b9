// The calls of <pragmeter/pragmeter.h>.
#include "profile/Fields.h"
#include "runtime/process/Process.h"
#include "runtime/snapshot/OwnFigures.h"
#include "runtime/threads/ThreadState.h"

#include <algorithm>
#include <cstring>
#include <pragmeter/pragmeter.h>

namespace pragmeter {
namespace {

constexpr int unmeasured = -1;

/// The paths that a name stands for. Two sites may share a name, and one lie inside the other.
class Selection {
public:
  Selection(const Profile &profile, std::string_view name) {
    for (const Path &path : profile.paths) {
      const bool named = profile.sites[path.site].name == name;
      const bool inside =
          path.parent != noParent && (places[path.parent].named || places[path.parent].inside);
      places.push_back({named, inside});
    }
  }
  bool empty() const { return std::ranges::none_of(places, &Place::named); }
  bool named(const Row &row) const { return places[row.path].named; }
  bool outermost(const Row &row) const { return named(row) && !places[row.path].inside; }
  bool covers(const Row &row) const { return named(row) || places[row.path].inside; }

private:
  struct Place {
    bool named, inside;
  };
  std::vector<Place> places;
};

double seconds(std::optional<uint64_t> nanoseconds) {
  return nanoseconds ? double(*nanoseconds) / 1e9 : unmeasured;
}

/// For each path: whether a clause on it, or on a selected region around it, stands for its work.
std::vector<bool> declaredPaths(const Profile &profile, const Selection &selection,
                                Work Row::*clause) {
  std::vector<bool> declared(profile.paths.size());
  for (const Thread &thread : profile.threads)
    for (const Row &row : thread.rows)
      if (selection.covers(row) && (row.*clause).state != Work::State::NotGiven)
        declared[row.path] = true;
  for (size_t path = 0; path < declared.size(); ++path)
    if (const int32_t parent = profile.paths[path].parent; parent != noParent && declared[parent])
      declared[path] = true;
  return declared;
}

/// As in the report, but what is only a lower bound there is unmeasured here.
double totalWork(const Profile &profile, const Selection &selection, Work Row::*clause,
                 uint64_t (*countedIn)(const PerValue<Op, uint64_t> &)) {
  const std::vector<bool> declared = declaredPaths(profile, selection, clause);
  Work total;
  for (const Thread &thread : profile.threads)
    for (const Row &row : thread.rows) {
      if (!selection.covers(row))
        continue;
      Work own = row.*clause;
      if (row.counted && !declared[row.path])
        own = {missesSomething(*row.counted) ? Work::State::Invalid : Work::State::Given,
               double(countedIn(*row.counted))};
      total = {std::max(total.state, own.state), total.amount + own.amount};
    }
  return total.state == Work::State::Given ? total.amount : unmeasured;
}

pragmeter_totals totalsOf(const Profile &profile, const Selection &selection) {
  pragmeter_totals totals{};
  uint64_t longest = 0, longestSelf = 0, summed = 0;
  std::optional<uint64_t> shortestCall, longestCall;
  for (const Thread &thread : profile.threads) {
    uint64_t total = 0, self = 0;
    for (const Row &row : thread.rows) {
      if (!selection.named(row))
        continue;
      totals.calls += int64_t(row.calls);
      totals.skipped += int64_t(row.skipped);
      const bool known = row.iterations && totals.iterations != unmeasured;
      totals.iterations = known ? totals.iterations + int64_t(*row.iterations) : unmeasured;
      self += thread.pooled ? row.longestSelfNanoseconds : row.selfNanoseconds;
      if (row.minNanoseconds && (!shortestCall || row.minNanoseconds < shortestCall))
        shortestCall = row.minNanoseconds;
      longestCall = std::max(longestCall, row.maxNanoseconds);
      if (selection.outermost(row)) {
        total += thread.pooled ? row.longestNanoseconds : row.nanoseconds;
        summed += row.nanoseconds;
      }
    }
    longest = std::max(longest, total);
    longestSelf = std::max(longestSelf, self);
  }
  totals.seconds = seconds(longest);
  totals.self_seconds = seconds(longestSelf);
  totals.thread_seconds = seconds(summed);
  totals.min_seconds = seconds(shortestCall);
  totals.max_seconds = seconds(longestCall);
  totals.flops = totalWork(profile, selection, &Row::flops, flopsIn<uint64_t>);
  totals.bytes = totalWork(profile, selection, &Row::bytes, bytesIn<uint64_t>);
  return totals;
}

std::optional<int64_t> countOf(const Profile &profile, const Selection &selection,
                               std::string_view name) {
  const size_t event = indexOfEvent(profile.events, name);
  if (event == profile.events.size())
    return std::nullopt;
  PartialSum total;
  for (const Thread &thread : profile.threads)
    for (const Row &row : thread.rows) {
      if (!selection.outermost(row))
        continue;
      if (!row.counters[event])
        return std::nullopt;
      total.add(row.counters[event], profile.events[event].combining);
    }
  return int64_t(total.sum);
}

template <typename Call> int whileMeasuring(Call call) {
  if (!mayMeasure())
    return PRAGMETER_FAILED;
  const OverheadGuard guard;
  try {
    if (!startRuntime())
      return PRAGMETER_OFF;
    return ownsFigures() ? call() : PRAGMETER_FAILED;
  } catch (const std::exception &) {
    return PRAGMETER_FAILED;
  }
}

template <typename Read> int readRegion(const char *name, bool argumentsGiven, Read read) {
  return whileMeasuring([&]() -> int {
    if (!name || !argumentsGiven)
      return PRAGMETER_NOT_FOUND;
    const Profile profile = takeOwnSnapshot();
    const Selection selection(profile, name);
    return selection.empty() ? PRAGMETER_NOT_FOUND : read(profile, selection);
  });
}

} // namespace
} // namespace pragmeter

using namespace pragmeter;

[[gnu::nothrow]] int pragmeter_flush() {
  return whileMeasuring([] {
    if (outputDirectory().empty())
      return PRAGMETER_NO_OUTPUT;
    return !board().enteredRegion || saveProgress() ? PRAGMETER_OK : PRAGMETER_FAILED;
  });
}

[[gnu::nothrow]] int pragmeter_region_totals(const char *name, pragmeter_totals *totals,
                                             size_t size) {
  return readRegion(name, totals, [&](const Profile &profile, const Selection &selection) {
    const pragmeter_totals found = totalsOf(profile, selection);
    memcpy(totals, &found, std::min(size, sizeof found));
    markInitialised(totals, std::min(size, sizeof found));
    return PRAGMETER_OK;
  });
}

[[gnu::nothrow]] int pragmeter_region_counter(const char *name, const char *event, int64_t *count) {
  return readRegion(name, event && count, [&](const Profile &profile, const Selection &selection) {
    const auto found = countOf(profile, selection, event);
    if (!found)
      return PRAGMETER_NOT_MEASURED;
    *count = *found;
    markInitialised(count, sizeof *count);
    return PRAGMETER_OK;
  });
}
