#include "report/text/SiteNames.h"

#include "report/text/CxxNames.h"
#include "support/BaseName.h"
#include "support/Text.h"

#include <algorithm>
#include <map>

namespace pragmeter {
namespace {

std::string placeInName(const Site &site) {
  return " at " + std::string(baseNameOf(site.file)) + ":" + std::to_string(site.line);
}

bool isNamedAfterCode(const Site &site) {
  return site.automatic || isUnnamed(site) ||
         (site.kind == SiteKind::Function && site.function.starts_with(site.name));
}

/// Without their places.
std::vector<std::string> abridgedNames(std::span<const Site> sites) {
  std::vector<std::string> names, functions;
  std::vector<size_t> owners;
  for (const Site &site : sites) {
    std::string name = site.name;
    if (isUnnamed(site))
      name.resize(name.size() - placeInName(site).size());
    if (isNamedAfterCode(site)) {
      owners.push_back(names.size());
      name.erase(0, functions.emplace_back(name.substr(0, name.find(": "))).size());
    }
    names.push_back(std::move(name));
  }
  functions = abridge(functions);
  for (size_t i = 0; i < owners.size(); ++i)
    names[owners[i]].insert(0, functions[i]);
  for (std::string &name : names)
    name = printable(name);
  return names;
}

/// Gives the sites that share both name and source what `suffixOf` makes of them, if that differs.
void tellTwinsApart(std::span<const Site> sites, std::vector<std::string> &names,
                    std::string (*suffixOf)(const Site &, size_t ordinal)) {
  std::map<std::pair<std::string, std::string>, std::vector<size_t>> groups;
  for (size_t i = 0; i < sites.size(); ++i)
    groups[{names[i], sourceOf(sites[i])}].push_back(i);
  for (const auto &group : groups) {
    const std::vector<size_t> &twins = group.second;
    bool differs = false;
    for (size_t n = 1; n < twins.size(); ++n)
      differs |= suffixOf(sites[twins[n]], n) != suffixOf(sites[twins[0]], 0);
    for (size_t n = 0; differs && n < twins.size(); ++n)
      names[twins[n]] += suffixOf(sites[twins[n]], n);
  }
}

std::string directorySuffix(const Site &site, size_t) {
  const size_t end = site.file.rfind('/');
  if (end == std::string::npos || end == 0)
    return {};
  const size_t start = site.file.rfind('/', end - 1) + 1;
  return " in " + printable(site.file.substr(start, end + 1 - start));
}

} // namespace

std::string sourceOf(std::string_view file, uint32_t line) {
  constexpr size_t widest = 40;
  if (file.empty())
    return "-";
  const std::string suffix = line ? ":" + std::to_string(line) : "";
  return shorten(printable(baseNameOf(file)), widest - suffix.size()) + suffix;
}

bool isUnnamed(const Site &site) { return site.name.ends_with(placeInName(site)); }

std::vector<std::string> shortNames(std::span<const Site> sites) {
  std::vector<std::string> names = abridgedNames(sites);
  tellTwinsApart(sites, names, directorySuffix);
  tellTwinsApart(sites, names,
                 [](const Site &, size_t ordinal) { return " #" + std::to_string(ordinal + 1); });
  return names;
}

std::vector<std::string> placedNames(std::span<const Site> sites) {
  std::vector<std::string> names = abridgedNames(sites);
  for (size_t i = 0; i < sites.size(); ++i)
    if (isUnnamed(sites[i]))
      names[i] += printable(placeInName(sites[i]));
  return names;
}

} // namespace pragmeter
