// Merges messages and partners, and the useful time from which efficiencies follow.
#pragma once

#include "report/figures/Report.h"

#include <span>

namespace pragmeter {

class MpiMerger {
public:
  void add(const Profile &profile, std::span<const uint32_t> regionOfPath, Report &report);
  /// The report must know its ranks, and its regions their spread.
  void finish(Report &report) const;

private:
  uint64_t countingProcesses = 0;
};

} // namespace pragmeter
