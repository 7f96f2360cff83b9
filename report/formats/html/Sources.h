// Finds and reads the source files that a report names.
#pragma once

#include "report/figures/Report.h"

namespace pragmeter::html {

struct Source {
  std::string name;                 ///< As the profile has it.
  std::optional<uint64_t> digest;   ///< Two files may have been compiled under one name.
  std::vector<std::string> lines{}; ///< Printable, but for tabs. Empty if it is left out.
  std::vector<std::string> notes{}; ///< Why it is left out, or may not be what was compiled.
};

/// One for each file that has a region, a finding or many samples, those with the longest regions
/// first. A profile can name any file, and pages get passed on. So a file is read only if it has
/// the digest that the compiler took, or, for a profile with no digests, if it lies in the working
/// directory.
std::vector<Source> readSources(const Report &report, const std::vector<std::string> &profilePaths);

} // namespace pragmeter::html
