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

} // namespace pragmeter
