// Combines the counters of threads and processes, each event by its own scope and rule.
#pragma once

#include "report/figures/Report.h"

#include <map>
#include <set>
#include <tuple>

namespace pragmeter {

class CounterMerger {
public:
  /// Before the rows of each profile.
  void beginProcess(const Profile &profile, Report &report);
  /// After the row itself has been added to that region, and to its last member.
  void addRow(const Row &row, uint32_t region, Report &report);
  /// Adds the notes on events, and withholds the totals that cannot be known.
  void finish(Report &report) const;

private:
  static constexpr uint32_t wholeRegion = UINT32_MAX, noEvent = UINT32_MAX;

  /// What the processes of one host have seen of one of its counters.
  struct HostCount {
    uint64_t process = 0; ///< The latest of them.
    Sum ofProcess = 0;
    Sum largest = 0;
  };

  void add(const Row &row, uint32_t region, uint32_t member, Totals &totals, const Report &report);

  std::map<std::string, uint32_t> eventByName;
  std::vector<uint32_t> eventIndices; ///< From the latest profile's to the report's.
  std::set<uint32_t> disputed;        ///< Events that two profiles describe differently.
  std::map<std::string, uint32_t> hostByName;
  uint32_t host = 0;
  /// By region, member, event and host.
  std::map<std::tuple<uint32_t, uint32_t, uint32_t, uint32_t>, HostCount> hostCounts;
};

} // namespace pragmeter
