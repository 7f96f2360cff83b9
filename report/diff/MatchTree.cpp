#include "report/diff/MatchTree.h"

#include "report/text/SiteNames.h"
#include "support/Text.h"

namespace pragmeter {
namespace {

Report outlineOf(const Comparison &comparison) {
  Report outline;
  std::map<const CallPath *, int32_t> regions{{nullptr, noParent}};
  std::map<std::pair<uint64_t, uint32_t>, uint32_t> sites;
  for (const Match &match : comparison.matches) {
    const CallPath &path = match.latest();
    for (const CallPath *known : {match.before, match.after})
      if (known)
        regions[known] = static_cast<int32_t>(outline.regions.size());
    Region &region = outline.regions.emplace_back();
    region.parent = regions.at(path.parent);
    region.site =
        intern(sites, std::pair(path.site->id, path.site->line), outline.sites, *path.site);
  }
  return outline;
}

/// Named regions of one name keep the numbers that tell them apart.
std::string pathOf(const CallPath &path) {
  std::vector<Site> sites;
  for (const CallPath *step = &path; step; step = step->parent)
    sites.push_back(*step->site);
  const std::vector<std::string> names = placedNames(sites);
  std::string text;
  auto name = names.begin();
  for (const CallPath *step = &path; step; step = step->parent, ++name) {
    const bool isPlaced = isUnnamed(*step->site) || *name != printable(step->site->name);
    text.insert(0, (step->parent ? "/" : "") + (isPlaced ? *name : printable(step->name)));
  }
  return text;
}

} // namespace

std::string showPath(const CallPath &path) {
  constexpr size_t longest = 80;
  std::string whole = pathOf(path);
  if (displayWidth(whole) <= longest)
    return whole;
  // The regions in the middle go first.
  for (size_t at = whole.find('/'), first = at; at != whole.npos; at = whole.find('/', at + 1))
    if (std::string text = whole.substr(0, first) + "/..." + whole.substr(at);
        displayWidth(text) <= longest)
      return text;
  CallPath alone{path.site, path.name, {}, {}};
  return (path.parent ? ".../" : "") + shorten(pathOf(alone), longest);
}

MatchTree::MatchTree(const Comparison &comparison)
    : comparison(comparison), outline(outlineOf(comparison)), tree(outline) {}

std::string MatchTree::nameOf(const Match &match) const {
  const uint32_t index = outline.regions[&match - comparison.matches.data()].site;
  const Site &site = outline.sites[index];
  return tree.placedName(index) +
         (isUnnamed(site) || site.file.empty() ? "" : " (" + sourceOf(site) + ")");
}

std::string MatchTree::render(TextTable table, std::vector<Cells> cells, bool withSource) const {
  withSource |= !tree.isSmall;
  const size_t figures = table.columns.size();
  if (withSource)
    table.columns.push_back({"Source", true});
  const auto add = [&](Label label, const Match *match) {
    Cells row = match ? std::move(cells[match - comparison.matches.data()]) : Cells();
    row.resize(figures);
    row.push_back(match ? sourceOf(*match->latest().site) : "");
    table.addRow(std::move(label), std::move(row));
  };
  if (tree.isSmall) {
    for (size_t i = 0; i < cells.size(); ++i)
      if (const Match &match = comparison.matches[i]; !cells[i].empty())
        add({withSource ? printable(match.latest().path) : pathOf(match.latest())}, &match);
  } else {
    const auto indexOf = [&](const Region &region) { return &region - outline.regions.data(); };
    const auto hasCells = [&](const Region &region) { return !cells[indexOf(region)].empty(); };
    for (const auto &[label, region] : tree.lines(hasCells, Tree::Place::InColumn))
      add(label, region ? &comparison.matches[indexOf(*region)] : nullptr);
  }
  table.mayTighten = !tree.isSmall;
  constexpr size_t labelRoom = 12;
  return table.render(labelRoom);
}

} // namespace pragmeter
