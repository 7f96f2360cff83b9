#include "report/diff/Side.h"

#include "report/query/Names.h"

#include <algorithm>
#include <map>

namespace pragmeter {

const Region &CallPath::anyRun() const {
  return **std::ranges::find_if(runs, [](const Region *region) { return region != nullptr; });
}

Side::Side(std::string label, std::vector<Report> reports)
    : label(std::move(label)), runs(std::move(reports)) {
  std::map<std::pair<const CallPath *, uint64_t>, CallPath *> known;
  for (size_t run = 0; run < runs.size(); ++run) {
    Report &report = runs[run];
    figures.emplace_back(report);
    const std::vector<std::string> names = stableNames(report);
    std::vector<CallPath *> ofRegion;
    for (Region &region : report.regions) {
      const Site &site = report.sites[region.site];
      CallPath *parent = region.parent == noParent ? nullptr : ofRegion[region.parent];
      CallPath *&path = known[{parent, site.id}];
      if (!path) {
        const std::string &name = names[ofRegion.size()];
        paths.push_back({&site, name, parent ? parent->path + '/' + name : name,
                         std::vector<Region *>(runs.size()), parent});
        path = &paths.back();
        (parent ? parent->children : outermost).push_back(path);
      }
      path->runs[run] = &region;
      ofRegion.push_back(path);
    }
  }
}

Series Side::seriesOf(const CallPath &path, const std::vector<Figure> &figure) {
  Series series;
  for (size_t run = 0; run < path.runs.size(); ++run) {
    if (!path.runs[run])
      continue;
    const Value value = figure[run].of(*path.runs[run]);
    if (!value.number) {
      ++series.unmeasured;
      continue;
    }
    series.numbers.push_back(*value.number);
    series.isEstimate |= value.isEstimate;
    series.isLowerBound |= value.isLowerBound;
  }
  return series;
}

} // namespace pragmeter
