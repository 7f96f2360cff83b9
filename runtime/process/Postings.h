// What the bulletins on a board hold.
#pragma once

#include "profile/Profile.h"
#include "runtime/memory/Packing.h"
#include "runtime/process/Board.h"

namespace pragmeter {

template <> inline constexpr size_t packing::memberCount<Event> = 4;

/// What a profile needs of the CounterPlan.
struct CounterFacts {
  std::vector<Event> events;
  std::vector<std::string> notes;
  double readNanoseconds = 0;
  uint64_t countable = 0;
  uint64_t shared = 0;   ///< Those that are not counted by each thread.
  uint64_t unproven = 0; ///< Those that stayed 0 in their trial.
};

struct Remarks {
  std::string onFilter;
  std::string whyTeamsGoUnseen;
};

/// The sum of many finished threads.
struct Pool {
  uint32_t batch = 0; ///< It holds the threads whose `poolBatch` is from 1 to this.
  std::vector<Path> paths;
  std::vector<uint64_t> orders; ///< When each path was first entered on some thread.
  Thread sum;
};

struct DeviceFigures {
  std::vector<std::string> notes;
  /// Each row's path is an index into `regions`, or -1.
  std::optional<DeviceProfile> figures;
  std::vector<Path> regions;             ///< Their sites are given by SiteRecord's index.
  std::vector<TracedDeviceEvent> events; ///< In ticks.
  uint64_t untraced = 0;
  uint64_t until = 0;
};

/// A blank one if nothing has been posted.
template <typename Posting> Posting readPosting(const Bulletin &bulletin, const View &view) {
  const std::string bytes = bulletin.read(view);
  return bytes.empty() ? Posting() : unpack<Posting>(bytes);
}

/// "A, B", for a note.
std::string namesOf(std::span<const Event> events, uint64_t selected);
/// A note for each cause of a missing figure of the events that are counted once in a process.
std::vector<std::string> describeSharedFaults(const CounterFaults &faults,
                                              std::span<const Event> events);

} // namespace pragmeter
