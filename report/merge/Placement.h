// Whether the busy threads of one host had cores of their own, and used those that they were given.
#pragma once

#include "report/figures/Report.h"

namespace pragmeter {

class HostLoad {
public:
  void add(const Process &process, const Usage &usage);
  /// Cores that seem idle may hold ranks whose profiles are not here, unless `seesAllRanks`.
  std::optional<Misplacement> judge(bool seesAllRanks) const;

private:
  /// Threads that were allowed the same CPUs.
  struct Group {
    /// The middles of some threads' lives, in microseconds of the host's clock.
    struct Stay {
      double from, until;
      uint64_t threads, ranks;
    };
    std::vector<Stay> stays;
    double runNanoseconds = 0, cpuWaitNanoseconds = 0;

    void add(const Group &more);
    /// The most that lived at one time.
    Stay crowd() const;
  };
  struct Layout;
  std::optional<Misplacement> judgeSharing(const Layout &layout, const CpuSet &cpus,
                                           const Group &inside, bool seesAllRanks) const;
  std::string bindingRemedy(bool hasThreads) const;

  std::map<std::string, Group> groups;
  /// With their Usage::cores. A launcher may give each rank its own.
  std::map<std::string, std::vector<uint32_t>> allocations;
  Group all;
  uint64_t nanoseconds = 0;
  std::string launcher;
  bool isBatchJob = false;
};

} // namespace pragmeter
