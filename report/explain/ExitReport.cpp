#include "report/explain/ExitReport.h"

#include "report/explain/Summary.h"
#include "report/merge/Merger.h"
#include "support/Text.h"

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

bool summarises(const Report &report, const ReportStyle &style) {
  return !report.regions.empty() && style.summarises.value_or(!isSmall(report));
}

} // namespace

std::string fullReport(const Report &report, const TableChoice &choice, const ReportStyle &style) {
  if (!summarises(report, style)) {
    const std::string efficiency =
        report.ranks > 1 && !style.summarises ? efficiencyText(report) : "";
    return headline(report) + (efficiency.empty() ? "" : wrap("Efficiency: ", efficiency)) +
           tablesOf(report, choice) + footnotes(report, choice);
  }
  return summaryText(report, explain(report), {.withNotes = false}) + tablesOf(report, choice) +
         footnotes(report, choice);
}

std::string briefReport(const Report &report, const ReportStyle &style) {
  if (!summarises(report, style) || !report.events.empty() || !report.device.devices.empty())
    return fullReport(report, {}, style);
  // The lines that say where the profile is come after it.
  constexpr size_t room = screenLines - 4, hintLines = 2;
  const std::string summary = summaryText(report, explain(report), {room - hintLines});
  if (std::string both = summary + (report.regions.size() < room ? timeTable(report) : "");
      both != summary && size_t(std::ranges::count(both, '\n')) <= room)
    return both;
  return summary +
         (style.isSaved
              ? "\n'pragmeter report' shows the call tree, and --explain more on each site.\n"
              : "\nFor the call tree, set PRAGMETER_OUTPUT=DIR and run 'pragmeter report DIR'.\n");
}

std::string exitReport(const Profile &profile, const ReportStyle &style) {
  Merger merger;
  merger.add(profile);
  Report report = std::move(merger).finish();
  report.scope = scopeOf(profile.process);
  return briefReport(report, style);
}

} // namespace pragmeter
