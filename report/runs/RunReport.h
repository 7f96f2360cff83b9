// Merges the files of one run.
#pragma once

#include "report/figures/Report.h"
#include "report/runs/RunIndex.h"

namespace pragmeter {

/// Ceilings from outside the profiles: the user's choice, or else those cached for this machine.
struct PeaksOffer {
  std::optional<Peaks> peaks;
  bool chosen = false;
};

/// Throws InputError if one of `paths` holds no profile, or none can be read.
RunIndex findRuns(const std::vector<std::string> &paths, const Progress &progress);

/// Damaged files and missing ranks are noted, and make the report incomplete. Throws InputError if
/// no file of the run can be read.
Report reportRun(const RunIndex &index, const Run &run, Breakdown breakdown,
                 const Progress &progress, const PeaksOffer &offer = {});

/// The first few of `problems`, and how many more there are.
std::vector<std::string> summarise(std::vector<std::string> problems);

} // namespace pragmeter
