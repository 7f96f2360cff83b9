// Two builds' runs, with their regions matched and their metrics under the same names.
#pragma once

#include "report/diff/Matching.h"

namespace pragmeter {

/// One figure, in every run of both sides.
struct Probe {
  std::vector<Figure> before, after;

  const Figure &figure() const { return after.front(); }
};

struct Comparison {
  /// Each side has a run at least. `metrics` are those of --metric. Throws InputError.
  Comparison(std::vector<Report> oldRuns, std::vector<Report> newRuns,
             const std::vector<std::string> &metrics);

  Probe probe(const std::function<Figure(const Figures &)> &choose) const;
  /// Whatever makes the sides hard to compare.
  std::vector<std::string> notes() const;

  Side before, after;
  std::vector<Match> matches;
  std::vector<std::string> defined; ///< The names of `metrics`.
};

/// "'a', 'b', 'c' and 2 more".
std::string listSome(const std::vector<std::string> &names);

} // namespace pragmeter
