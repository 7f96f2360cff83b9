#include "report/text/RegionTable.h"

#include "support/Units.h"

namespace pragmeter {

std::string processPrefixOf(const Report &report, const Member &member) {
  const bool needsPid = report.processes > std::max<uint64_t>(report.ranks, 1);
  return (member.rank ? "rank " + std::to_string(*member.rank) + " " : "") +
         (needsPid ? "pid " + std::to_string(member.pid) + " " : "");
}

std::string labelOf(const Report &report, const Member &member) {
  if (report.breakdown == Breakdown::Rank)
    return member.rank ? "rank " + std::to_string(*member.rank) : "no rank";
  return processPrefixOf(report, member) +
         (member.pooled ? showCountOf(member.pooled, "pooled thread", "pooled threads")
                        : "thread " + std::to_string(member.thread));
}

RegionTable::RegionTable(const Tree &tree, const char *title, const RegionTest &concerns,
                         Tree::Place place, bool withMembers)
    : TableOf(title), catalogue(tree.report) {
  const Report &report = tree.report;
  mayTighten = !tree.isSmall;
  for (const auto &[label, region] : tree.lines(concerns, place)) {
    addLine(label, region ? std::optional(Subject{report, *region}) : std::nullopt);
    for (size_t m = 0; region && withMembers && m < region->members.size(); ++m) {
      const auto &[member, totals] = region->members[m];
      addLine({"| " + labelOf(report, report.members[member]), label.depth},
              Subject{report, *region, totals});
    }
  }
}

void RegionTable::addFigures(std::string_view names) {
  for (const FigureEntry *figure : catalogue.named(names))
    add(figure->heading, [&](const Subject &subject) { return figure->show(subject); });
}

} // namespace pragmeter
