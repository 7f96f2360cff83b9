#pragma once

#include "report/figures/Report.h"

namespace pragmeter {

/// The text of a filter that excludes the automatic regions that are hot and short.
std::string suggestFilter(const Report &report);

} // namespace pragmeter
