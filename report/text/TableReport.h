// The report for people: docs/reports.md explains each table.
#pragma once

#include "report/figures/Report.h"

#include <string>

namespace pragmeter {

constexpr const char *distortedLegend =
    "* Distorted: measuring it, and the regions in it, costs over a tenth of its time.\n";

std::string headline(const Report &report);
std::string tableReport(const Report &report);

} // namespace pragmeter
