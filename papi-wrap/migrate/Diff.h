// Changes to whole lines of a file, as new text or as a patch.
#pragma once

#include "papi-wrap/migrate/SourceFile.h"

#include <map>

namespace pragmeter::migrate {

/// For each line that changes, the lines that replace it, without line endings.
using Edits = std::map<size_t, std::vector<std::string>>;

std::string editedText(const SourceFile &source, const Edits &edits);
/// Where a line is after the edits.
size_t editedLine(const Edits &edits, size_t line);
/// For `patch -p0`. Empty if nothing changes.
std::string unifiedDiff(const SourceFile &source, const Edits &edits);

} // namespace pragmeter::migrate
