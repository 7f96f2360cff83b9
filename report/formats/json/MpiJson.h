// The JSON report's keys for messages and efficiency. Each function adds members to an object that
// is open, and none if the run has no such figures.
#pragma once

#include "report/figures/Mpi.h"

#include <functional>

namespace pragmeter {

void writeEfficiency(JsonWriter &json, const std::optional<Efficiency> &efficiency);
void writeMpiTime(JsonWriter &json, const std::optional<MpiTime> &time);
void writeRegionMpi(JsonWriter &json, const Report &report, const Region &region);
/// There may be millions, so it calls `flush` as it goes.
void writePartners(JsonWriter &json, const Report &report, const std::function<void()> &flush);

} // namespace pragmeter
