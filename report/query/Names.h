// What regions are called where a name must outlast edits.
#pragma once

#include "report/figures/Report.h"
#include "report/text/SiteNames.h"

namespace pragmeter {

/// "(lambda at a.cpp)" in place of "(lambda at a.cpp:9:44)". Adds the numbers to `taken`.
std::string withoutLambdaLines(std::string name, std::vector<uint64_t> *taken = nullptr);
std::string nameWithoutLine(const Site &site);

/// For each region, its name without a line. Siblings that would share one get " #1", " #2" and
/// so on, in the order of the source.
std::vector<std::string> stableNames(const Report &report);

/// The regions in each region, in order; the last entry has the outermost.
std::vector<std::vector<size_t>> childrenOf(const Report &report);

/// For each region, the `names` from the outermost region to it.
std::vector<std::string> joinPaths(const Report &report, std::vector<std::string> names,
                                   char separator = '/');
std::vector<std::string> fullNames(const Report &report);

} // namespace pragmeter
