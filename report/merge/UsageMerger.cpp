#include "report/merge/UsageMerger.h"

#include "report/figures/Efficiency.h"
#include "support/Units.h"

namespace pragmeter {

void UsageMerger::add(const Profile &profile, Report &report) {
  ++processes;
  if (!profile.usage)
    return;
  const Usage &usage = *profile.usage;
  RunUsage &sum = report.usage;
  sum.isKnown = true;
  sum.processors.insert(usage.processor);
  sum.builds.insert(usage.builds.begin(), usage.builds.end());
  if (usage.peakBytes > sum.peakBytes) {
    sum.peakBytes = usage.peakBytes;
    sum.peakRank = profile.process.rank;
  }
  bytesRead.add(usage.bytesRead);
  bytesWritten.add(usage.bytesWritten);
  sum.runNanoseconds += usage.runNanoseconds;
  sum.cpuWaitNanoseconds += usage.cpuWaitNanoseconds;
  if (hasMembers(report.breakdown))
    sum.processes.push_back({{profile.process.rank, profile.process.pid}, usage});
  if (!usage.busyThreads.empty())
    hosts[profile.process.host].add(profile.process, usage);
}

void UsageMerger::finish(Report &report) const {
  RunUsage &usage = report.usage;
  if (bytesRead.parts == processes)
    usage.bytesRead = bytesRead.sum;
  if (bytesWritten.parts == processes)
    usage.bytesWritten = bytesWritten.sum;

  uint64_t affected = 0;
  std::string where;
  for (const auto &[name, load] : hosts) {
    const std::optional<Misplacement> found = load.judge(hasAllRanks(report));
    if (found && (!usage.misplacement || found->kind < usage.misplacement->kind)) {
      usage.misplacement = found;
      where = name;
      affected = 0;
    }
    affected += found && found->kind == usage.misplacement->kind;
  }
  if (!usage.misplacement)
    return;
  if (report.hosts > 1)
    usage.misplacement->text +=
        " (on " + where +
        (affected > 1 ? " and " + showCountOf(affected - 1, "more host", "more hosts") : "") + ")";
  report.notes.push_back("placement: " + usage.misplacement->text + "; " +
                         usage.misplacement->remedy);
}

} // namespace pragmeter
