// The report for programs: docs/json.md lists its keys.
#pragma once

#include "report/explain/Hotspots.h"

#include <cstdio>

namespace pragmeter {

/// Versioned apart from the profile files.
constexpr unsigned jsonReportFormat = 1;

/// Writes a region at a time. The caller checks the stream for errors.
void writeJsonReport(const Report &report, std::FILE *stream, std::span<const Hotspot> hotspots);

} // namespace pragmeter
