// The call paths of both sides as one tree, for tables.
#pragma once

#include "report/diff/Comparison.h"
#include "report/text/Tree.h"

namespace pragmeter {

class MatchTree {
public:
  /// The comparison must outlive it.
  explicit MatchTree(const Comparison &comparison);
  MatchTree(const MatchTree &) = delete;

  /// Its cells, or none for a match that has no line.
  using Cells = std::vector<std::string>;
  /// A few regions are listed by their paths, and more as a tree. `cells` has an entry for each
  /// match. A Source column is added to a tree, or if `withSource`.
  std::string render(TextTable table, std::vector<Cells> cells, bool withSource = false) const;

  bool isSmall() const { return tree.isSmall; }
  /// The name of its site, with its place.
  std::string nameOf(const Match &match) const;

private:
  const Comparison &comparison;
  const Report outline; ///< With a region for each match, and no figures.
  const Tree tree;
};

/// "solve/sweep", with the lines of unnamed regions, cut to fit a line.
std::string showPath(const CallPath &path);

} // namespace pragmeter
