#include "report/text/ExitReport.h"

#include "report/merge/Merger.h"
#include "report/text/TableReport.h"

namespace pragmeter {
namespace {

std::string scopeOf(const Process &process) {
  if (process.forked)
    return "forked child " + std::to_string(process.pid);
  if (!process.rank)
    return {};
  std::string scope = "rank " + std::to_string(*process.rank);
  return process.size ? scope + " of " + std::to_string(*process.size) : scope;
}

} // namespace

std::string exitReport(const Profile &profile) {
  Merger merger;
  merger.add(profile);
  Report report = std::move(merger).finish();
  report.scope = scopeOf(profile.process);
  return tableReport(report);
}

} // namespace pragmeter
