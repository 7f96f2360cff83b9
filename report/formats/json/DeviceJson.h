// Device figures in the JSON report, whose keys docs/json.md lists.
#pragma once

#include "profile/Json.h"
#include "report/figures/Report.h"

namespace pragmeter {

/// The members of a region's "device" that are not the catalogue's.
void writeRegionDevice(JsonWriter &json, const Report &report, const Region &region);
/// Adds the top-level members, unless the run used no device.
void writeDeviceMembers(JsonWriter &json, const Report &report);

} // namespace pragmeter
