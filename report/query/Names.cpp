#include "report/query/Names.h"

#include "report/text/CxxNames.h"
#include "support/BaseName.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace pragmeter {

std::string withoutLambdaLines(std::string name, std::vector<uint64_t> *taken) {
  for (size_t at = 0; (at = name.find(lambdaMark, at)) != name.npos; ++at) {
    const size_t end = std::min(name.find(')', at), name.size());
    const size_t start = name.find(':', name.find_last_not_of("0123456789:", end - 1));
    for (size_t colon = start; taken && colon < end; colon = name.find(':', colon + 1))
      taken->push_back(std::strtoull(&name[colon + 1], nullptr, 10));
    if (start < end)
      name.erase(start, end - start);
  }
  return name;
}

std::string nameWithoutLine(const Site &site) {
  return withoutLambdaLines(isUnnamed(site) ? site.name.substr(0, site.name.rfind(':'))
                                            : site.name);
}

std::vector<std::string> stableNames(const Report &report) {
  std::vector<std::string> names;
  std::map<std::pair<int32_t, std::string>, std::vector<size_t>> namesakes;
  for (const Region &region : report.regions) {
    names.push_back(nameWithoutLine(report.sites[region.site]));
    namesakes[{region.parent, names.back()}].push_back(names.size() - 1);
  }
  for (auto &[key, regions] : namesakes) {
    std::ranges::sort(regions, {}, [&](size_t region) {
      const Site &site = report.sites[report.regions[region].site];
      std::vector<uint64_t> lambdas;
      withoutLambdaLines(site.name, &lambdas);
      return std::tuple(baseNameOf(site.file), site.line, lambdas, site.id);
    });
    for (size_t i = 0; regions.size() > 1 && i < regions.size(); ++i)
      names[regions[i]] += " #" + std::to_string(i + 1);
  }
  return names;
}

std::vector<std::vector<size_t>> childrenOf(const Report &report) {
  std::vector<std::vector<size_t>> children(report.regions.size() + 1);
  for (size_t i = 0; i < report.regions.size(); ++i) {
    const int32_t parent = report.regions[i].parent;
    (parent == noParent ? children.back() : children[parent]).push_back(i);
  }
  return children;
}

std::vector<std::string> joinPaths(const Report &report, std::vector<std::string> names,
                                   char separator) {
  for (size_t i = 0; i < names.size(); ++i)
    if (const int32_t parent = report.regions[i].parent; parent != noParent)
      names[i].insert(0, names[parent] + separator);
  return names;
}

std::vector<std::string> fullNames(const Report &report) {
  std::vector<std::string> names;
  names.reserve(report.regions.size());
  for (const Region &region : report.regions)
    names.push_back(report.sites[region.site].name);
  return names;
}

} // namespace pragmeter
