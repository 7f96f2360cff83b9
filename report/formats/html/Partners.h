// Who sent to whom, in a size that does not grow with the job.
#pragma once

#include "profile/Json.h"
#include "report/figures/Report.h"

namespace pragmeter::html {

/// Writes {ranks, perBin, pairs, cells, heaviest}, or null if no message was sent. A cell is
/// [from, to, count, bytes] between two bins of ranks. `heaviest` has the same between single
/// ranks, by "bytes" and by "count".
void writePartners(JsonWriter &json, const Report &report);

} // namespace pragmeter::html
