// The figures of the page, one array over the regions for each. The script only formats them.
#pragma once

#include "profile/Json.h"
#include "report/figures/Report.h"

namespace pragmeter::html {

/// Writes an array of {group, key, title, unit, help, values, marks}. Times are in nanoseconds.
/// `marks` has a '~', a '>' or a space for each region, and is absent if all are spaces.
void writeColumns(JsonWriter &json, const Report &report);

} // namespace pragmeter::html
