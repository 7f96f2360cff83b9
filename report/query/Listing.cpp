#include "report/query/Listing.h"

#include "report/figures/Metrics.h"
#include "report/query/Names.h"
#include "support/InputError.h"
#include "support/Units.h"

#include <numeric>

namespace pragmeter {
namespace {

bool isMeasured(const Report &report, const Figure &figure) {
  return anyRegion(report, [&](const Region &r) { return figure.of(r).number.has_value(); });
}

std::vector<const Figure *> defaultColumns(const Report &report, const Figures &figures,
                                           ListingStyle style) {
  const auto named = [&](const std::string &list) { return figures.requireAll("", list); };
  if (style == ListingStyle::Table)
    return named("calls,seconds,share,self_seconds");
  if (style == ListingStyle::Folded)
    return named("thread_seconds");
  if (style == ListingStyle::Stable)
    return named(std::string("calls,iterations,flops,bytes") +
                 (report.device.watched ? ",launches,bytes_to_device,bytes_from_device" : ""));
  std::vector<const Figure *> all;
  for (const Figure &figure : figures.all())
    all.push_back(&figure);
  return all;
}

void requireExact(const Figure &figure) {
  if (figure.noise != Noise::Exact)
    throw InputError("'" + figure.name + "' differs from run to run, so --format=stable cannot " +
                     "show it or sort by it; use --format=csv, or gate it with 'pragmeter diff'");
}

/// Each region's place in the order: the largest first, and the unmeasured last.
std::vector<size_t> placesOf(const Report &report, const Figure *key, bool byName) {
  std::vector<size_t> order(report.regions.size()), places(order.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::optional<Number>> values(order.size());
  for (size_t i = 0; key && i < values.size(); ++i)
    values[i] = key->of(report.regions[i]).number;
  const std::vector<std::string> paths =
      byName ? joinPaths(report, stableNames(report)) : std::vector<std::string>();
  std::ranges::sort(order, [&](size_t a, size_t b) {
    return values[a] != values[b] ? values[a] > values[b] : byName ? paths[a] < paths[b] : a < b;
  });
  for (size_t place = 0; place < order.size(); ++place)
    places[order[place]] = place;
  return places;
}

std::vector<size_t> depthFirst(const Report &report, const std::vector<size_t> &places,
                               std::vector<char> listed) {
  for (size_t i = listed.size(); i-- > 0;)
    if (listed[i] && report.regions[i].parent != noParent)
      listed[report.regions[i].parent] = true;
  std::vector<std::vector<size_t>> children = childrenOf(report);
  for (std::vector<size_t> &siblings : children)
    std::ranges::sort(siblings, [&](size_t a, size_t b) { return places[a] > places[b]; });
  std::vector<size_t> lines, waiting = children.back();
  while (!waiting.empty()) {
    const size_t region = waiting.back();
    waiting.pop_back();
    if (!listed[region])
      continue;
    lines.push_back(region);
    waiting.insert(waiting.end(), children[region].begin(), children[region].end());
  }
  return lines;
}

} // namespace

Listing::Listing(const Report &report, const ListingChoice &choice, ListingStyle style)
    : report(report), figures(report), notes(report.notes) {
  const bool isStable = style == ListingStyle::Stable;
  columns = defaultColumns(report, figures, style);
  std::vector<const Figure *> asked;
  asked.reserve(choice.metrics.size());
  for (const std::string &text : choice.metrics)
    asked.push_back(&figures.define(Definition(text)));
  if (choice.columns.empty())
    columns.insert(columns.end(), asked.begin(), asked.end());
  else
    asked = columns = figures.requireAll("--columns", choice.columns);

  const Figure *key = nullptr;
  if (choice.sort != "name" && (!choice.sort.empty() || choice.top)) {
    if (isStable && choice.sort.empty())
      throw InputError("--top goes by time, which --format=stable cannot use; add --sort with an "
                       "exact metric, as in --sort=calls");
    const auto keys = figures.requireAll("--sort", choice.sort.empty() ? "seconds" : choice.sort);
    if (keys.size() > 1)
      throw InputError("--sort takes one metric, or 'name'");
    key = keys.front();
    if (isStable)
      requireExact(*key);
    if (std::ranges::find(asked, key) == asked.end())
      asked.push_back(key);
    if (choice.columns.empty() && std::ranges::find(columns, key) == columns.end())
      columns.push_back(key);
  }
  for (const Figure *column : columns)
    if (isStable)
      requireExact(*column);
  for (const Figure *figure : asked)
    if (!report.regions.empty() && !isMeasured(report, *figure))
      notes.push_back("no region has a value for '" + figure->name + "'");

  const std::vector<size_t> places = placesOf(report, key, isStable || choice.sort == "name");
  std::vector<char> listed(places.size());
  for (size_t i = 0; i < listed.size(); ++i)
    listed[i] = choice.top ? places[i] < choice.top
                           : style != ListingStyle::Table || !report.regions[i].isMinor;
  lines = depthFirst(report, places, std::move(listed));
  if (report.regions.empty())
    notes.emplace_back("no region was entered");
  else if (style == ListingStyle::Table && lines.size() < places.size())
    notes.push_back(showCount(lines.size()) + " of " + showCount(places.size()) +
                    " regions are shown" +
                    (choice.top ? "" : "; --all adds the automatic ones under 1% of the run"));
}

} // namespace pragmeter
