// A process whose figures are being read, by itself or by its keeper.
#pragma once

#include "runtime/process/Postings.h"
#include "runtime/tree/Sites.h"

#include <set>
#include <unordered_map>

namespace pragmeter {

class Subject {
public:
  /// `wasAskedFor` if the process has just brought its board up to date.
  Subject(const View &view, const Board &board, bool wasAskedFor);

  /// The number that a profile gives the site with that index. Throws DamagedFigures if none has.
  uint32_t numberOf(uint32_t siteIndex);
  /// The profile's index of each of these paths, whose sites are given by their indices. A region
  /// that was first entered since the profile's rows were taken has `unknownPath`.
  std::vector<int32_t> indicesIn(const Profile &profile, const std::vector<Path> &paths);
  static constexpr int32_t unknownPath = noParent - 1;
  /// From a reading of the clock to nanoseconds since measuring began.
  uint64_t sinceStart(uint64_t ticks) const;
  const SharedSite &site(uint32_t number) const { return *known[number]; }
  /// Those that are known so far. The process may be adding more.
  const std::vector<const SharedSite *> &sites();

  const View &view;
  const Board &board;
  const bool wasAskedFor;
  bool hasDied = false;
  std::set<uint32_t> idleHelpers; ///< The numbers of threads that the profile leaves out.
  const ThreadState *const asker; ///< Its counters have just been read. May be null.
  /// Open regions count up to then. Its nanoseconds are since the start of the process.
  const Instant moment;
  const CounterFacts counters;
  const double nanosecondsPerTick, clockPairTicks;

private:
  std::vector<const SharedSite *> known;
  std::unordered_map<uint32_t, uint32_t> numbers;
};

} // namespace pragmeter
