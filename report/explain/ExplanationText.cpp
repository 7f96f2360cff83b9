#include "report/explain/Hotspots.h"

#include "report/figures/DeviceViews.h"
#include "report/text/RegionTable.h"
#include "support/Format.h"
#include "support/Units.h"

#include <fmt/ranges.h>

namespace pragmeter {
namespace {

std::string pathOf(const Report &report, const Region &region) {
  constexpr size_t longest = 60;
  std::string path = printable(report.sites[region.site].name);
  for (int32_t outer = region.parent; outer != noParent && path.size() < longest;
       outer = report.regions[outer].parent)
    path.insert(0, printable(report.sites[report.regions[outer].site].name) + " > ");
  return shorten(path, longest);
}

} // namespace

std::string textOf(const Explanation::Cause &cause) {
  const Finding &finding = *cause.finding;
  return fmt::format("{}{} (about {} of its {}){}{}",
                     finding.kind == FindingKind::NotVectorised ? "loop not vectorised: " : "",
                     finding.text, showPercent(cause.share),
                     finding.kind == FindingKind::Promotion ? "arithmetic" : "work",
                     finding.fix.empty() ? "" : "; ", finding.fix);
}

std::string explanationText(const Report &report, std::span<const Hotspot> hotspots) {
  std::string text;
  for (const Hotspot &hotspot : hotspots) {
    if (!hotspot.explanation)
      continue;
    const Explanation &explanation = *hotspot.explanation;
    const Region &region = *hotspot.paths[0];
    text +=
        '\n' +
        wrap("",
             fmt::format("{} ({}): {}, {} of the run", pathOf(report, region),
                         sourceOf(report.sites[region.site]), showDuration(elapsedTimeOf(region)),
                         markBound(elapsedIsLowerBound(region),
                                   showPercent(ratio(elapsedTimeOf(region), report.nanoseconds)))));
    text += wrap("  Verdict: ", fmt::format("{}: {}.", explanation.verdict, explanation.reason));
    if (!explanation.figures.empty())
      text +=
          wrap("  Figures: ", printable(fmt::format("{}.", fmt::join(explanation.figures, ", "))));
    for (const std::string &advice : explanation.advice)
      text += wrap("  Try:     ", advice + '.');
    for (const Explanation::Cause &cause : explanation.findings)
      text += wrap("  ", printable(fmt::format("{}:{}: {}", cause.finding->file, cause.finding->line, textOf(cause))));
  }
  return text;
}

} // namespace pragmeter
