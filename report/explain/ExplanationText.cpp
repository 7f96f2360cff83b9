#include "report/explain/Hotspots.h"

#include "report/figures/CountedTotals.h"
#include "report/text/SiteNames.h"
#include "support/Format.h"
#include "support/Text.h"
#include "support/Units.h"

#include <fmt/ranges.h>

namespace pragmeter {

std::string textOf(const Explanation::Cause &cause) {
  const Finding &finding = *cause.finding;
  return fmt::format("{} (about {} of its {}){}{}", remarkOn(finding), showPercent(cause.share),
                     finding.kind == FindingKind::Promotion ? "arithmetic" : "work",
                     finding.fix.empty() ? "" : "; ", finding.fix);
}

std::string explanationText(const Report &report, std::span<const Hotspot> hotspots) {
  const std::vector<std::string> names = shortNames(report.sites);
  std::string text;
  for (const Hotspot &hotspot : hotspots) {
    if (!hotspot.explanation || (!text.empty() && !matters(report, hotspot)))
      continue;
    const Explanation &explanation = *hotspot.explanation;
    const size_t paths = hotspot.paths.size();
    text +=
        '\n' + wrap("", fmt::format("{} ({}): {} of its own{}, {}{} of the run",
                                    names[hotspot.site], sourceOf(report.sites[hotspot.site]),
                                    showDuration(hotspot.selfNanoseconds),
                                    paths > 1 ? " on " + showCount(paths) + " call paths" : "",
                                    hotspot.isLowerBound ? ">" : "", showPercent(hotspot.share)));
    const auto add = [&](const char *lead, const std::string &sentence) {
      text += wrap(lead, printable(sentence) + '.');
    };
    add("  Verdict: ", fmt::format("{}: {}", explanation.verdict, explanation.reason));
    text += fmt::format("  Limit:   {}\n", limitNames[explanation.limit]);
    if (!explanation.figures.empty())
      add("  Figures: ", fmt::format("{}", fmt::join(explanation.figures, ", ")));
    for (const std::string &advice : explanation.advice)
      add("  Try:     ", advice);
    for (const Explanation::Cause &cause : explanation.findings)
      text += wrap("  ", printable(fmt::format("{}:{}: {}", cause.finding->file,
                                               cause.finding->line, textOf(cause))));
  }
  return text;
}

} // namespace pragmeter
