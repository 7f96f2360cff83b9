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

std::string sourceOf(const Site &site) {
  constexpr size_t widest = 24;
  std::string_view file = site.file;
  if (file.empty())
    return "-";
  std::string line = site.line ? ":" + std::to_string(site.line) : "";
  return shorten(printable(file.substr(file.rfind('/') + 1)), widest - line.size()) + line;
}

} // namespace pragmeter
