// One run, merged over its threads and processes: what the table and the JSON report show.
#pragma once

#include "profile/Profile.h"
#include "report/figures/Totals.h"

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace pragmeter {

struct RegionMpi;
struct RunMpi;

enum class Breakdown { None, Thread, Rank, Kernel, Device, Site };

constexpr bool hasMembers(Breakdown by) { return by == Breakdown::Thread || by == Breakdown::Rank; }

/// A thread or a rank, in a breakdown. A rank has only `rank`, which all rankless processes lack.
struct Member {
  std::optional<uint32_t> rank;
  uint64_t pid = 0;
  uint32_t thread = 0;
  uint64_t pooled = 0;
};

struct MemberTotals {
  uint32_t member = 0; ///< Index into Report::members.
  Totals totals;
};

/// A region's time on each rank that entered it, which is that of the rank's slowest thread.
struct RankSpread {
  uint64_t ranks = 0;
  Sum sumNanoseconds = 0;
  uint64_t minNanoseconds = 0;
  uint64_t maxNanoseconds = 0;
  uint32_t slowestRank = 0;
  uint32_t fastestRank = 0;

  void add(uint32_t rank, uint64_t nanoseconds) {
    const bool first = ranks++ == 0;
    sumNanoseconds += nanoseconds;
    if (first || nanoseconds < minNanoseconds) {
      minNanoseconds = nanoseconds;
      fastestRank = rank;
    }
    if (first || nanoseconds > maxNanoseconds) {
      maxNanoseconds = nanoseconds;
      slowestRank = rank;
    }
  }
  double meanNanoseconds() const {
    return static_cast<double>(sumNanoseconds) / static_cast<double>(ranks);
  }
};

/// Devices and kernels are numbered as in Report::device.
struct RegionDevice {
  DeviceWork own;
  DeviceWork all; ///< With nested regions.
  /// Of the thread that was there longest. It adds up to the region's time.
  std::optional<TimeAccount> account;
  /// In some process it is, or it holds, a site whose work no source could see.
  bool unwatched = false;
  /// What its FLOPs and bytes took: a launch's kernels, or else its time if it waited for them.
  std::optional<double> workNanoseconds;
};

/// By index into Sampling::places.
using SampleCounts = std::map<uint32_t, Sum>;

struct RegionSamples {
  SampleCounts counts; ///< In its own time.
  SystemCostsOf<Sum> own;
  SystemCostsOf<Sum> all;  ///< With nested regions.
  Sum seenNanoseconds = 0; ///< The part of its threads' time in which they were watched.
};

struct Sampling {
  uint64_t periodNanoseconds = 0;
  std::vector<Place> places;
  std::set<std::string> programModules;
  RegionSamples outside; ///< What no region enclosed.

  bool isOn() const { return !programModules.empty(); }
  bool isInProgram(const Place &place) const { return programModules.contains(place.module); }
};

struct Misplacement {
  enum class Kind { Shared, Disturbed, Idle }; ///< The gravest first.
  Kind kind;
  std::string text;
  std::string remedy;
};

struct ProcessUsage {
  Member member;
  Usage usage;
};

struct RunUsage {
  bool isKnown = false;
  std::set<std::string> processors;
  std::set<Build> builds;
  std::optional<uint64_t> peakBytes; ///< Of any one process.
  std::optional<uint32_t> peakRank;
  std::optional<Sum> bytesRead, bytesWritten;
  Sum runNanoseconds = 0, cpuWaitNanoseconds = 0;
  std::optional<Misplacement> misplacement;
  std::vector<ProcessUsage> processes; ///< Only by thread or by rank.
};

/// A call path. Work and cost include nested regions, as times do.
struct Region {
  int32_t parent = noParent; ///< Index into Report::regions.
  uint32_t site = 0;         ///< Index into Report::sites.
  uint32_t depth = 0;
  Totals totals;
  RankSpread spread;
  RankSpread busySpread;             ///< Without waiting.
  std::vector<MemberTotals> members; ///< In the order of Report::members.

  Sum processNanoseconds = 0;    ///< The time of each process's slowest thread, summed.
  bool threaded = false;         ///< Several threads of one process came here.
  bool pooled = false;           ///< Among them a pool, whose threads may have run at any time.
  bool staggered = false;        ///< One of its processes ended before another began.
  bool threadsStaggered = false; ///< Likewise, among the threads of one process.
  /// Where threads took turns: for how long any was in it, in the process where that was longest.
  double turnsNanoseconds = 0;
  bool queued = false;        ///< Its threads seem to have taken turns too closely to tell that.
  bool isMinor = false;       ///< Tables leave it out, unless a region inside it is shown.
  bool holdsEstimate = false; ///< Its time, or that of a region directly inside it, is one.
  bool cutShort = false;      ///< A call of it, or of a region inside it, is unfinished.

  Sum measuredCalls = 0;
  double costNanoseconds = 0; ///< Of measuring those calls.

  std::vector<FindingWeight> findings; ///< In its own code.

  /// Null if devices have nothing to do with the region.
  std::unique_ptr<RegionDevice> device;
  /// Null if none of its processes was sampled.
  std::unique_ptr<RegionSamples> sampled;
  /// Null if MPI has nothing to do with the region.
  std::shared_ptr<RegionMpi> mpi;
};

/// The devices of one number and name in all processes; by device, that of one process.
struct DeviceTotals {
  Device device;
  std::optional<Member> owner;
  uint64_t processes = 0;
  Sum processNanoseconds = 0;
  bool mayHaveDoneMore = false; ///< One of its processes launched conditional graphs.
};

struct DeviceReport {
  bool watched = false;
  std::vector<DeviceTotals> devices;
  std::vector<std::string> kernels;
  std::vector<std::string> metrics;
  uint32_t metricPasses = 0;
  Sum records = 0;
  Sum droppedRecords = 0;
  Sum conditionalGraphs = 0;
  bool countsFaults = true; ///< In every process that has device figures.
  DeviceWork outside;       ///< What no region enclosed.
};

struct Report {
  std::string run;
  std::string program;
  /// Set when the report is knowingly of a part of a run, such as "rank 0 of 4".
  std::string scope;
  uint64_t ranks = 0; ///< How many have a profile here; 0 outside an MPI job.
  std::optional<uint32_t> jobSize;
  uint64_t processes = 0;
  uint64_t hosts = 0;
  Sum threads = 0;
  uint64_t nanoseconds = 0; ///< Of the longest process.
  bool complete = true;
  bool measuresMpi = false;

  std::vector<std::string> notes;
  std::vector<Event> events;
  std::vector<Site> sites;
  std::vector<Region> regions; ///< Depth first, with siblings in the order first entered.
  Breakdown breakdown = Breakdown::None;
  std::vector<Member> members;
  DeviceReport device;
  Sampling sampling;
  RunUsage usage;
  std::shared_ptr<HotCode> hotCode; ///< Its sites are numbered as here.
  std::shared_ptr<RunMpi> mpi;

  std::vector<Finding> findings;
  bool countedBeforeLto = false;
  std::string machine;
  bool mixesMachines = false;
  std::optional<Peaks> peaks;
};

} // namespace pragmeter
