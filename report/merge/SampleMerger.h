// Adds up the samples of all processes.
#pragma once

#include "report/figures/Report.h"

#include <span>

namespace pragmeter {

class SampleMerger {
public:
  void add(const Profile &profile, std::span<const uint32_t> regionOfPath, Report &report);
  /// Parents must come before their children.
  void finish(Report &report) const;

private:
  std::map<Place, uint32_t> placeNumbers;
};

} // namespace pragmeter
