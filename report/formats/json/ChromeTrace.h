// Timelines in Chrome's trace event format, which Perfetto opens.
#pragma once

#include "report/runs/RunIndex.h"

#include <cstdio>

namespace pragmeter {

/// Returns notes on what is missing from it. Throws InputError, having written nothing, if no
/// process of the run has a timeline.
std::vector<std::string> writeChromeTrace(const RunIndex &index, const Run &run, std::FILE *stream);

} // namespace pragmeter
