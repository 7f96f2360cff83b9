// A listing as text. docs/metrics.md describes each format. None holds a control character but
// the ends of its lines, since any of them may go to a terminal.
#pragma once

#include "report/query/Listing.h"

namespace pragmeter {

/// Only the table includes the notes.
std::string listingTable(const Listing &listing);
std::string listingCsv(const Listing &listing);
std::string listingStable(const Listing &listing);
/// Throws InputError unless there is one column, which adds up.
std::string listingFolded(const Listing &listing);

/// Whether a file starts as stable or folded text, which has no heading. Stacks of one frame look
/// like any list of names and numbers, so only mayBeExport() takes those.
bool isExport(std::string_view start);
bool mayBeExport(std::string_view start);

} // namespace pragmeter
