// Chooses between the summary and the tables.
#pragma once

#include "report/text/TableReport.h"

namespace pragmeter {

struct ReportStyle {
  /// Unless that is set, only a small report has no summary.
  std::optional<bool> summarises = {};
  bool isSaved = false; ///< So `pragmeter report` can tell more.
};

/// What `pragmeter report` prints.
std::string fullReport(const Report &report, const TableChoice &choice, const ReportStyle &style);
/// What ends a run: one screen, unless it has the counters or GPU figures that were asked for.
std::string briefReport(const Report &report, const ReportStyle &style);
/// That for one process.
std::string exitReport(const Profile &profile, const ReportStyle &style = {});

} // namespace pragmeter
