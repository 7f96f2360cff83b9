// Tables whose lines are call paths.
#pragma once

#include "report/figures/Catalogue.h"
#include "report/figures/Metrics.h"
#include "report/text/SiteNames.h"
#include "report/text/Tree.h"
#include "support/Text.h"

#include <algorithm>

namespace pragmeter {

/// "rank 2 pid 77 ", with only what it takes to tell the processes apart.
std::string processPrefixOf(const Report &report, const Member &member);
std::string labelOf(const Report &report, const Member &member);

/// A table of the regions that it concerns. Those around them stay, with no figures, to keep the
/// tree.
class RegionTable : public TableOf<Subject> {
public:
  RegionTable(const Tree &tree, const char *title, const RegionTest &concerns,
              Tree::Place place = Tree::Place::InName, bool withMembers = false);

  /// Figures of the catalogue, as Catalogue::named() takes them.
  void addFigures(std::string_view names);

private:
  const Catalogue catalogue;
};

} // namespace pragmeter
