// Adds up what processes took of their machines, and judges where their threads were placed.
#pragma once

#include "report/figures/Report.h"
#include "report/merge/Placement.h"

namespace pragmeter {

class UsageMerger {
public:
  void add(const Profile &profile, Report &report);
  void finish(Report &report) const;

private:
  std::map<std::string, HostLoad> hosts;
  uint64_t processes = 0;
  PartialSum bytesRead, bytesWritten;
};

} // namespace pragmeter
