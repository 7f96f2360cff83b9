// Tables whose lines are call paths.
#pragma once

#include "report/figures/Catalogue.h"
#include "report/figures/Metrics.h"
#include "support/Text.h"
#include "support/TextTable.h"

#include <algorithm>

namespace pragmeter {

std::string labelOf(const Report &report, const Member &member);
/// The file, without its directory, and the line.
std::string sourceOf(const Site &site);

/// A table of the regions that it concerns. Those around them stay, with no figures, to keep the
/// tree.
class RegionTable : public TextTable {
public:
  template <typename Predicate>
  RegionTable(const Report &report, const char *title, Predicate concerns, bool withMembers = false)
      : report(report), catalogue(report) {
    heading = title;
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
      labels.push_back(
          {printable(report.sites[region.site].name), region.depth, shown && isDistorted(region)});
      lines.push_back(shown ? Line{&region, &region.totals} : Line{});
      for (size_t m = 0; shown && withMembers && m < region.members.size(); ++m) {
        const auto &[member, totals] = region.members[m];
        labels.push_back({"| " + labelOf(report, report.members[member]), region.depth});
        lines.push_back({&region, &totals});
      }
    }
  }

  /// Figures of the catalogue, as Catalogue::named() takes them.
  void addFigures(std::string_view names) {
    for (const FigureEntry *figure : catalogue.named(names))
      add(figure->heading, [&](const Subject &subject) { return figure->show(subject); });
  }

  template <typename Cell> Column &add(std::string title, Cell cellOf) {
    Column &column = columns.emplace_back();
    column.heading = std::move(title);
    for (const Line &line : lines)
      column.cells.push_back(line.region ? cellOf(Subject{report, *line.region, *line.totals})
                                         : "");
    return column;
  }

private:
  struct Line {
    const Region *region = nullptr;
    const Totals *totals = nullptr;
  };

  const Report &report;
  const Catalogue catalogue;
  std::vector<Line> lines;
};

} // namespace pragmeter
