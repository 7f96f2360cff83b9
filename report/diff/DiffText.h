// What `pragmeter diff` prints.
#pragma once

#include "report/diff/MatchTree.h"
#include "report/diff/Statistics.h"
#include "report/diff/Verdict.h"

namespace pragmeter {

/// `columns` is the value of --columns. Throws InputError if that is bad.
std::string diffText(const Comparison &comparison, const std::string &columns);
std::string verdictText(const Verdict &verdict);

std::string showTypical(Number number, const Series &series, Quantity quantity);
std::string showChange(Number before, Number after); ///< +3.1%, or 39,800 x
std::string showInterval(const Shift &shift);        ///< +1.2% to +5.0%

} // namespace pragmeter
