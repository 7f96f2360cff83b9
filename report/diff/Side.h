// The runs of one build, and the call paths that any of them entered.
#pragma once

#include "report/query/Figures.h"

namespace pragmeter {

struct CallPath {
  const Site *site = nullptr;
  std::string name, path;     ///< With no line numbers.
  std::vector<Region *> runs; ///< Null where a run did not come here.
  const CallPath *parent = nullptr;
  std::vector<CallPath *> children{};

  const Region &anyRun() const;
};

/// One figure of one call path, over the runs that entered it.
struct Series {
  std::vector<Number> numbers;
  size_t unmeasured = 0;
  bool isEstimate = false;
  bool isLowerBound = false;

  bool isKnown() const { return unmeasured == 0; }
};

struct Side {
  Side(std::string label, std::vector<Report> runs);
  Side(const Side &) = delete;

  /// `figure` has an entry for each run.
  static Series seriesOf(const CallPath &path, const std::vector<Figure> &figure);

  std::string label; ///< OLD or NEW.
  std::vector<Report> runs;
  std::deque<Figures> figures; ///< For each run.
  std::deque<CallPath> paths;
  std::vector<CallPath *> outermost;
};

} // namespace pragmeter
