// The report for people: docs/reports.md explains each table.
#pragma once

#include "profile/Report.h"

#include <string>

namespace pragmeter {

std::string tableReport(const Report &report);

} // namespace pragmeter
