#include "report/explain/Explanation.h"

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

std::string textOf(const Explanation::Cause &cause) {
  const Finding &finding = *cause.finding;
  const bool promotion = finding.kind == FindingKind::Promotion;
  return wrap(
      "  ", printable(fmt::format(
                "{}:{}: {}{} (about {} of its {}){}{}", finding.file, finding.line,
                promotion ? "" : "loop not vectorised: ", finding.text, showPercent(cause.share),
                promotion ? "arithmetic" : "work", finding.fix.empty() ? "" : "; ", finding.fix)));
}

} // namespace

std::string explanationText(const Report &report, std::span<const Explanation> explanations) {
  std::string text;
  for (const Explanation &explanation : explanations) {
    const Region &region = *explanation.region;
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
      text += textOf(cause);
  }
  return text;
}

} // namespace pragmeter
