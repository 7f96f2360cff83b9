// What one process measured: the runtime fills it in, and a profile file stores it.
#pragma once

#include "profile/Counted.h"
#include "profile/Device.h"
#include "profile/Events.h"
#include "profile/Peaks.h"
#include "profile/Samples.h"
#include "profile/Trace.h"
#include "profile/Usage.h"
#include "profile/Work.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace pragmeter {

struct HotCode;
struct Messages;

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
  /// The sourceDigest() of `file` when it was compiled. The first release did not take it.
  std::optional<uint64_t> digest = std::nullopt;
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
  uint32_t path = 0; ///< Index into Profile::paths.
#define PRAGMETER_ROW_FIELD(type, member, first, place, key, way) type member = first;
#include "profile/RowFields.inc"

  /// One for each of Profile::events, with nested regions. What a whole process counts is dealt out
  /// among the rows of its threads, so that only their sum has a meaning.
  std::vector<std::optional<int64_t>> counters;
  // Without nested regions.
  std::optional<PerValue<Op, uint64_t>> counted;
  std::vector<FindingWeight> findings;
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
  std::optional<Samples> samples;
  std::optional<Usage> usage;
  std::shared_ptr<const HotCode> hotCode;
  std::shared_ptr<const Messages> messages; ///< Only if the MPI layer was at work.
};

} // namespace pragmeter
