// The lines that stand for call paths in tables: what each is called, and which are folded away.
#pragma once

#include "report/figures/Report.h"
#include "support/TextTable.h"

#include <functional>
#include <span>

namespace pragmeter {

/// Whether it is of a program with a few directives, whose tables fit a screen. No time decides it.
bool isSmall(const Report &report);
bool isSmall(std::span<const Site> sites, size_t paths);

using RegionTest = std::function<bool(const Region &)>;

class Tree {
public:
  /// The report must outlive it.
  Tree(const Report &report, bool folds = true);

  /// Where a line tells its place. A loop's Iterations keep it from being folded in other tables.
  enum class Place { InName, InColumn };

  struct Line {
    Label label;
    const Region *region; ///< Null for one that only keeps the tree.
  };
  /// For the regions that `concerns` holds for, and those around them.
  std::vector<Line> lines(const RegionTest &concerns, Place place) const;

  /// For a line below that of `outer`, which may be null.
  std::string nameOf(const Region &region, const Region *outer, Place place) const;
  const std::string &placedName(uint32_t site) const { return placed[site]; }

  const Report &report;
  const bool isSmall;

private:
  bool isPartOf(const Region &region, const Region *outer) const;
  Label labelOf(const std::vector<const Region *> &chain, const Region *outer, Place place) const;

  const bool folds;
  std::vector<std::string> placed, brief;
};

} // namespace pragmeter
