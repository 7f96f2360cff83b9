#include "report/text/Tree.h"

#include "report/figures/Metrics.h"
#include "report/text/SiteNames.h"

namespace pragmeter {
namespace {

/// Whether the figures of `inner` can stand for those of `head` and `outer`, which enclose it.
bool addsNothing(const Report &report, const Region &head, const Region &outer,
                 const Region &inner) {
  constexpr double ofItself = 0.03, ofRun = 0.01;
  const std::optional<double> whole = elapsedTimeOf(head), part = elapsedTimeOf(inner);
  const std::optional<double> self = outer.totals.selfTime();
  if (!whole || !part || !self || (outer.device && !outer.device->own.empty()) ||
      (isDistorted(outer) && !isDistorted(inner)))
    return false;
  return std::max(*whole - *part, *self) <=
         std::min(*whole * ofItself, double(report.nanoseconds) * ofRun);
}

/// Two chains from one line to one site differ only in how they start, so that must stay.
void pinHeads(std::vector<Tree::Line> &lines, const std::vector<const Region *> &outers,
              const std::vector<const Region *> &ends) {
  std::map<std::pair<const Region *, uint32_t>, int> counts;
  for (size_t i = 0; i < lines.size(); ++i)
    ++counts[{outers[i], ends[i]->site}];
  for (size_t i = 0; i < lines.size(); ++i)
    if (Label &label = lines[i].label;
        !label.via.empty() && counts[{outers[i], ends[i]->site}] > 1) {
      label.text.insert(0, label.via[0] + (label.via.size() > 1 ? " > > " : " > "));
      label.via.clear();
    }
}

} // namespace

bool isSmall(std::span<const Site> sites, size_t paths) {
  constexpr size_t mostPaths = 16;
  return paths <= mostPaths && std::ranges::none_of(sites, &Site::automatic);
}

bool isSmall(const Report &report) { return isSmall(report.sites, report.regions.size()); }

Tree::Tree(const Report &report, bool folds)
    : report(report), isSmall(pragmeter::isSmall(report)), folds(folds && !isSmall),
      placed(placedNames(report.sites)), brief(shortNames(report.sites)) {}

/// Whether it is a loop or a block in the function that the line of `outer` is about.
bool Tree::isPartOf(const Region &region, const Region *outer) const {
  const Site &site = report.sites[region.site];
  const Site *around = outer ? &report.sites[outer->site] : nullptr;
  return around && site.kind != SiteKind::Function && site.function == around->function &&
         site.file == around->file && isUnnamed(site) &&
         brief[region.site].find(": ") != std::string::npos;
}

std::string Tree::nameOf(const Region &region, const Region *outer, Place place) const {
  const Site &site = report.sites[region.site];
  const std::string &name = brief[region.site];
  const size_t colon = name.rfind(": ");
  // A function's name tells the file well enough.
  if (isSmall || !isUnnamed(site) || colon == std::string::npos)
    return place == Place::InColumn ? name : placed[region.site];
  return name.substr(isPartOf(region, outer) ? colon + 2 : 0) +
         (place == Place::InColumn ? "" : " at line " + std::to_string(site.line));
}

Label Tree::labelOf(const std::vector<const Region *> &chain, const Region *outer,
                    Place place) const {
  const Region &last = *chain.back();
  Label label;
  for (size_t i = 0; i + 1 < chain.size(); ++i) {
    const Region &region = *chain[i];
    if (isPartOf(last, &region) || (i && isPartOf(region, chain[i - 1])))
      continue;
    label.via.push_back(nameOf(region, i ? nullptr : outer, Place::InColumn));
    if (isUnnamed(report.sites[region.site]))
      label.via.back() += ":" + std::to_string(report.sites[region.site].line);
  }
  label.text = nameOf(last, label.via.empty() ? outer : nullptr, place);
  return label;
}

std::vector<Tree::Line> Tree::lines(const RegionTest &concerns, Place place) const {
  const std::vector<Region> &regions = report.regions;
  struct Node {
    bool isListed = false;
    uint32_t children = 0, child = 0; ///< Of the listed ones.
    uint32_t innerDepth = 0;
  };
  std::vector<Node> nodes(regions.size());
  for (size_t i = regions.size(); i-- > 0;) {
    nodes[i].isListed = nodes[i].children || (!regions[i].isMinor && concerns(regions[i]));
    if (nodes[i].isListed && regions[i].parent != noParent) {
      ++nodes[regions[i].parent].children;
      nodes[regions[i].parent].child = i;
    }
  }
  const auto isFolded = [&](const Region &head, size_t i) {
    const Site &site = report.sites[regions[i].site];
    const Region &inner = regions[nodes[i].child];
    if (!folds || !site.automatic || nodes[i].children != 1)
      return false;
    return !concerns(regions[i]) ||
           ((place == Place::InColumn || site.kind != SiteKind::Loop) && concerns(inner) &&
            addsNothing(report, head, regions[i], inner));
  };

  std::vector<Line> lines;
  std::vector<const Region *> outers, ends;
  for (size_t i = 0; i < regions.size(); ++i) {
    if (!nodes[i].isListed)
      continue;
    const int32_t parent = regions[i].parent;
    std::vector<const Region *> chain{&regions[i]};
    // What lies between a region and its one listed child is not listed.
    while (isFolded(*chain.front(), i))
      chain.push_back(&regions[i = nodes[i].child]);
    const bool isShown = concerns(regions[i]);
    outers.push_back(parent == noParent ? nullptr : &regions[parent]);
    ends.push_back(&regions[i]);
    Label label = labelOf(chain, outers.back(), place);
    label.depth = parent == noParent ? 0 : nodes[parent].innerDepth;
    label.marked = isShown && isDistorted(regions[i]);
    nodes[i].innerDepth = label.depth + 1;
    lines.push_back({std::move(label), isShown ? &regions[i] : nullptr});
  }
  pinHeads(lines, outers, ends);
  return lines;
}

} // namespace pragmeter
