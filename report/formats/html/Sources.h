// Finds and reads the source files that a report names.
#pragma once

#include "report/figures/Report.h"

namespace pragmeter::html {

struct Source {
  std::string name;                      ///< As the profile has it.
  std::optional<uint64_t> digest;        ///< Two files may have been compiled under one name.
  std::vector<std::string> lines{};      ///< Printable, but for tabs. Empty if it is left out.
  std::vector<std::string> notes{};      ///< Why it is left out, or may not be what was compiled.
  std::vector<std::string> otherNames{}; ///< By which findings and samples know the same file.
};

/// One for each file that has a region, a finding or many samples, those with the longest regions
/// first. A profile can name any file, and pages get passed on. So a file is read only if it has
/// the digest that the compiler took. Where the compiler took none, as of a file with no region, it
/// must lie in the working directory.
std::vector<Source> readSources(const Report &report, const std::vector<std::string> &profilePaths);

} // namespace pragmeter::html
