// What one process measured: the runtime fills it in, and a profile file stores it.
#pragma once

#include "profile/Counted.h"
#include "profile/Device.h"
#include "profile/Events.h"
#include "profile/Peaks.h"
#include "profile/Trace.h"
#include "profile/Work.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace pragmeter {

enum class SiteKind { Function, Loop, Block, Launch, Offload };

struct Site {
  uint64_t id = 0;
  std::string name;
  SiteKind kind = SiteKind::Block;
  std::string file;
  uint32_t line = 0;
  std::string function;
  bool automatic = false;
  bool callsMpi = false;
};

constexpr int32_t noParent = -1;

/// A call path. A parent comes before its children, and siblings in the order first entered.
struct Path {
  int32_t parent = noParent; ///< Index into Profile::paths.
  uint32_t site = 0;         ///< Index into Profile::sites.
};

/// One thread's figures on one call path. A worker has a row, with no calls, for each region that
/// encloses a team it served in. An empty optional was not measured.
struct Row {
  uint32_t path = 0;           ///< Index into Profile::paths.
  uint64_t calls = 0;          ///< Includes recursive and still open calls.
  uint64_t recursiveCalls = 0; ///< Calls made inside the region itself, which are not timed.
  uint64_t skipped = 0;
  /// If there are any, the times are estimates, and there is no shortest or longest call.
  uint64_t untimedCalls = 0;
  uint64_t errorNanoseconds = 0;
  /// A call has not run to its end, so the time, the counters and the work cover different spans.
  bool unfinished = false;
  /// Empty where the site counts none, or a call's count is unknown. 0 on a worker that ran none.
  std::optional<uint64_t> iterations;

  // Times and counters include nested regions.
  uint64_t nanoseconds = 0;
  uint64_t selfNanoseconds = 0;
  std::optional<uint64_t> minNanoseconds; ///< Of one finished call.
  std::optional<uint64_t> maxNanoseconds;
  /// The part of `nanoseconds` spent in OpenMP barriers and MPI calls; empty if teams went unseen.
  std::optional<uint64_t> waitNanoseconds = 0;
  /// One for each of Profile::events. What a whole process counts is dealt out among the rows of
  /// its threads, so that only their sum has a meaning.
  std::vector<std::optional<int64_t>> counters;

  // Work is the path's own; reports add that of nested regions.
  Work flops;
  Work bytes;
  std::optional<PerValue<Op, uint64_t>> counted;
  std::vector<FindingWeight> findings;

  // Only in a pool of threads, where the fields above are sums: the largest of any one thread.
  uint64_t longestNanoseconds = 0;
  uint64_t longestSelfNanoseconds = 0;
};

struct Thread {
  uint32_t number = 0; ///< In the order that threads were first seen, from 0.
  uint64_t pooled = 0; ///< If not 0, the rows sum up this many finished threads.
  std::vector<Row> rows;
  // From the start of the process to the thread's first region, and to its end if it has ended.
  uint64_t startedNanoseconds = 0;
  std::optional<uint64_t> endedNanoseconds = std::nullopt;
};

struct Process {
  std::string run;
  std::string program;
  std::string host;
  uint64_t pid = 0;
  std::optional<uint32_t> rank; ///< Empty outside an MPI job, and in a forked child.
  std::optional<uint32_t> size; ///< How many ranks the job has, if its launcher says.
  bool forked = false;
  bool complete = false;            ///< Saved at exit, rather than on the way.
  uint64_t startedUnixMicros = 0;   ///< When measuring began.
  uint64_t nanoseconds = 0;         ///< From then until this profile was taken.
  double regionCostNanoseconds = 0; ///< What measuring one call costs here, counters included.
};

struct Profile {
  Process process;
  std::vector<std::string> notes;
  /// Every event asked for, groups expanded; one that could not be counted is empty in each row.
  std::vector<Event> events;
  std::vector<Site> sites;
  std::vector<Path> paths;
  std::vector<Thread> threads;
  std::vector<Finding> findings;
  bool countedBeforeLto = false;
  // Only if there is work to hold against them.
  std::string machine;
  std::optional<Peaks> peaks;
  std::optional<Trace> trace;
  std::optional<DeviceProfile> device; ///< Only if a source of device figures was at work.
};

} // namespace pragmeter
