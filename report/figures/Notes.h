// Notes on the regions whose figures are absent or doubtful.
#pragma once

#include "report/figures/Report.h"

#include <functional>
#include <string_view>

namespace pragmeter {

/// Adds the note "`before` 'a', 'b' and 3 more `after`" if any region is affected.
void noteRegions(Report &report, std::string before, std::string_view after,
                 const std::function<bool(const Region &)> &affects);

/// Says why figures that merging spoilt are absent, and which are distorted.
void noteDoubtfulFigures(Report &report);

} // namespace pragmeter
