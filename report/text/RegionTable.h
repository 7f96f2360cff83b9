// Tables whose lines are call paths.
#pragma once

#include "report/figures/Catalogue.h"
#include "report/figures/Metrics.h"
#include "report/text/SiteNames.h"
#include "support/Text.h"
#include "support/TextTable.h"

#include <algorithm>

namespace pragmeter {

/// "rank 2 pid 77 ", with only what it takes to tell the processes apart.
std::string processPrefixOf(const Report &report, const Member &member);
std::string labelOf(const Report &report, const Member &member);

/// A table of the regions that it concerns. Those around them stay, with no figures, to keep the
/// tree.
class RegionTable : public TableOf<Subject> {
public:
  template <typename Predicate>
  RegionTable(const Report &report, const char *title, Predicate concerns, bool withMembers = false)
      : TableOf(title), catalogue(report) {
    const std::vector<Region> &regions = report.regions;
    std::vector<char> listed(regions.size());
    for (size_t i = regions.size(); i-- > 0;) {
      listed[i] |= concerns(regions[i]) && !regions[i].isMinor;
      if (listed[i] && regions[i].parent != noParent)
        listed[regions[i].parent] = true;
    }
    for (size_t i = 0; i < regions.size(); ++i) {
      const Region &region = regions[i];
      if (!listed[i])
        continue;
      bool shown = concerns(region);
      addLine(
          {printable(report.sites[region.site].name), region.depth, shown && isDistorted(region)},
          shown ? std::optional(Subject{report, region}) : std::nullopt);
      for (size_t m = 0; shown && withMembers && m < region.members.size(); ++m) {
        const auto &[member, totals] = region.members[m];
        addLine({"| " + labelOf(report, report.members[member]), region.depth},
                Subject{report, region, totals});
      }
    }
  }

  /// Figures of the catalogue, as Catalogue::named() takes them.
  void addFigures(std::string_view names) {
    for (const FigureEntry *figure : catalogue.named(names))
      add(figure->heading, [&](const Subject &subject) { return figure->show(subject); });
  }

private:
  const Catalogue catalogue;
};

} // namespace pragmeter
