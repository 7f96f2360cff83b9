// Device figures in the JSON report, whose keys docs/json.md lists.
#pragma once

#include "report/formats/json/FigureWriter.h"

namespace pragmeter {

/// Adds a region's `device`.
void writeRegionDevice(JsonWriter &json, FigureWriter &figures, const Subject &subject);
/// Adds the top-level members, unless the run used no device.
void writeDeviceMembers(JsonWriter &json, const Report &report);

} // namespace pragmeter
