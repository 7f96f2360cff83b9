// Why sites are slower or faster: what else changed with their time.
#pragma once

#include "report/diff/Comparison.h"

namespace pragmeter {

struct Causes {
  struct OfSite {
    const Match *match; ///< One of the site's call paths.
    Number beforeSeconds, afterSeconds;
    std::vector<std::string> changes; ///< Such as "calls: 10 -> 20, +100.0%".
  };
  std::vector<std::string> common; ///< Of the whole runs: compilers, flags, ranks and so on.
  /// Those whose own time changed enough to matter, the largest change first.
  std::vector<OfSite> sites;
};

Causes causesOf(const Comparison &comparison, size_t mostSites);

} // namespace pragmeter
