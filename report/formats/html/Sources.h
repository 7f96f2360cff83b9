// Finds and reads the source files that a report names.
#pragma once

#include "report/figures/Report.h"

namespace pragmeter::html {

struct Source {
  std::string name;               ///< As the profile has it.
  std::vector<std::string> lines; ///< Printable, but for tabs. Empty if it is left out.
  std::vector<std::string> notes; ///< Why it is left out, or may not be what was compiled.
};

/// One for each file that has a region or a finding, those with the longest regions first.
std::vector<Source> readSources(const Report &report, const std::vector<std::string> &profilePaths);

} // namespace pragmeter::html
