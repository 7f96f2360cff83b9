#include "runtime/reporter/BareReport.h"

#include "support/Format.h"
#include "support/Text.h"
#include "support/Units.h"

#include <algorithm>

namespace pragmeter {

std::string bareReport(const Profile &profile) {
  struct Line {
    uint64_t calls = 0, nanoseconds = 0;
    bool isEstimate = false, isUnknown = false;
    size_t site = 0;
  };
  std::vector<Line> lines(profile.sites.size());
  for (const Thread &thread : profile.threads)
    for (const Row &row : thread.rows) {
      const auto [parent, site] = profile.paths[row.path];
      lines[site].site = site;
      lines[site].calls += row.calls;
      lines[site].nanoseconds += row.selfNanoseconds;
      // The self time of the region around it is what this one's time leaves.
      for (const uint32_t affected :
           {site, parent == noParent ? site : profile.paths[parent].site}) {
        lines[affected].isEstimate |= row.untimedCalls != 0;
        lines[affected].isUnknown |= row.timeUnknown != 0;
      }
    }
  std::erase_if(lines, [](const Line &line) { return !line.calls; });
  std::ranges::sort(lines, std::greater(), &Line::nanoseconds);
  std::string text = fmt::format(
      "Pragmeter: {}, process {}, all threads added up\n\n{:>15}{:>12}  {}\n",
      printable(profile.process.program), profile.process.pid, "Calls", "Self", "Region");
  for (const Line &line : lines)
    text += fmt::format("{:>15}{:>12}  {}\n", showCount(line.calls),
                        line.isUnknown
                            ? showDuration({})
                            : (line.isEstimate ? "~" : "") + showDuration(double(line.nanoseconds)),
                        printable(profile.sites[line.site].name));
  return text;
}

} // namespace pragmeter
