// The JSON report's keys for what the system saw.
#pragma once

#include "report/figures/Report.h"

namespace pragmeter {

/// Each adds members to an object that is open, and none if the run has no such figures.
void writeRunUsage(JsonWriter &json, const Report &report);
void writeRegionSamples(JsonWriter &json, const Report &report, const Region &region);

} // namespace pragmeter
