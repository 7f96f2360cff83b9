// Merges profiles one at a time. Without a breakdown, memory does not grow with their number.
#pragma once

#include "report/figures/Report.h"
#include "report/merge/CounterMerger.h"
#include "report/merge/DeviceMerger.h"
#include "report/merge/MpiMerger.h"
#include "report/merge/RankSet.h"
#include "report/merge/SampleMerger.h"
#include "report/merge/Turns.h"
#include "report/merge/UsageMerger.h"

#include <map>
#include <set>
#include <utility>

namespace pragmeter {

class Merger {
public:
  explicit Merger(Breakdown breakdown = Breakdown::None) { report.breakdown = breakdown; }

  /// Profiles come by rising rank, the rankless last, and within a rank in the order they started.
  void add(const Profile &profile);

  /// The ranks of the job that no profile was added for.
  RankSet missingRanks() const { return ranks.missing(report.jobSize.value_or(0)); }

  /// Unless `chosen`, they serve only a run of their own machine whose profiles hold none.
  void offerPeaks(const Peaks &peaks, bool chosen);

  Report finish() &&;

private:
  /// What a region has seen of the latest process and rank that entered it.
  struct Visit {
    uint64_t process = 0;
    uint64_t processNanoseconds = 0;
    std::optional<uint32_t> rank;
    uint64_t rankNanoseconds = 0;
    uint64_t rankBusyNanoseconds = 0;
    uint64_t firstEndUnixMicros = 0; ///< Among that rank's processes.
    uint64_t firstThreadEnd = 0;     ///< Among that process's threads.
  };
  struct Note {
    std::string text;
    RankSet ranks;
  };

  void addProcess(const Process &process);
  void addNotes(const Profile &profile);
  void addMachine(const Profile &profile);
  void mapFindings(const Profile &profile);
  void mapPaths(const Profile &profile);
  uint32_t findRegion(int32_t parent, const Site &site);
  void addMember(const Process &process, const Thread &thread);
  void addRow(const Process &process, const Thread &thread, const Row &row);
  void visit(uint32_t region, const Process &process, uint64_t nanoseconds);
  void visitThread(uint32_t region, const Thread &thread);
  void addTurns(const Profile &profile);
  void closeRank(uint32_t region);
  void finishNotes();

  Report report; ///< Until finish(), its regions are in the order first seen.
  std::vector<Visit> visits;
  std::map<std::pair<uint64_t, std::optional<uint64_t>>, uint32_t> siteByIdAndDigest;
  std::map<std::pair<int32_t, uint32_t>, uint32_t> regionByParentAndSite;
  std::map<Finding, uint32_t> findingNumbers;
  std::set<std::string> hosts;
  CounterMerger counterMerger;
  DeviceMerger deviceMerger;
  MpiMerger mpiMerger;
  SampleMerger sampleMerger;
  UsageMerger usageMerger;

  // From the latest profile's indices to the report's.
  std::vector<uint32_t> regionOfPath;
  std::vector<uint32_t> findingIndices;

  RankSet ranks;
  RankSet unfinishedRanks;
  uint64_t unfinishedOthers = 0;
  std::vector<Note> notes;
  uint64_t droppedNotes = 0;
};

} // namespace pragmeter
