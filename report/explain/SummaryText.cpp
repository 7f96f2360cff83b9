// Fits the summary to a screen. What matters least gives way first.
#include "report/explain/Summary.h"

#include "report/text/SiteNames.h"
#include "report/text/TableReport.h"
#include "support/Format.h"
#include "support/Text.h"
#include "support/Units.h"
#include "support/Width.h"

namespace pragmeter {
namespace {

size_t linesIn(std::string_view text) { return std::ranges::count(text, '\n'); }

/// As wrap(), but what would need more lines is cut.
std::string wrapWithin(size_t lines, std::string_view lead, const std::string &text) {
  std::string safe = printable(text), wrapped = wrap(lead, safe);
  for (size_t blank = 0; linesIn(wrapped) > lines && (blank = safe.rfind(' ')) != safe.npos;)
    wrapped = wrap(lead, safe.erase(blank) + " ...");
  return linesIn(wrapped) > lines ? wrap(lead, shorten(safe, reportColumns / 2)) : wrapped;
}

std::string padded(const std::string &text, size_t columns) {
  return text + std::string(columns - std::min(columns, displayWidth(text)), ' ');
}

/// Placement is among the spoilers, and work and rates are in tables that are not here.
bool concernsSummary(std::string_view note) {
  return std::ranges::none_of(std::array{"placement: ", "for a roofline", "the roofline's",
                                         "there is no roofline", "work is a lower bound",
                                         "no work was counted", "no rate ",
                                         "sampling: memory also"},
                              [&](const char *start) { return note.starts_with(start); });
}

std::string roughPercent(double share) { return fmt::format("{:.0f}%", 100 * share); }

std::string overview(const Summary &summary) {
  constexpr size_t labelColumns = 12, mostSpoilers = 2;
  std::string text, parts;
  const auto add = [&](std::string_view label, size_t lines, const std::string &sentence) {
    text += wrapWithin(lines, padded(std::string(label) + ':', labelColumns), sentence);
  };
  for (const Summary::Part &part : summary.parts)
    if (part.share >= 0.005)
      parts +=
          fmt::format("{}{} {}", parts.empty() ? "" : ", ", part.name, roughPercent(part.share));
  if (!parts.empty())
    add("Time", 2, parts);
  for (const Summary::Line &fact : summary.facts)
    add(fact.label, 1, fact.text);
  for (size_t index = 0; index < std::min(summary.spoilers.size(), mostSpoilers); ++index)
    add("Beware", 3, summary.spoilers[index]);
  return text.empty() ? text : '\n' + text;
}

class Screen {
public:
  Screen(const Report &report, std::span<const Hotspot> hotspots)
      : report(report), hotspots(hotspots), summary(summaryOf(report, hotspots)),
        names(shortNames(report.sites)), placed(placedNames(report.sites)) {}

  std::string fit(SummaryRoom room) const {
    constexpr size_t mostSites = 12, fewestSites = 3, leastNoteLines = 4;
    const std::string head = headline(report) + overview(summary);
    size_t sites = 0;
    while (sites < std::min(hotspots.size(), mostSites) && (!sites || hotspots[sites].explanation))
      ++sites;
    size_t reasons = sites, changes = summary.changes.size(), noteLines = screenLines;
    const auto text = [&] {
      return head + siteTable(sites, reasons) + changeList(changes) +
             (room.withNotes ? notes(noteLines) : "");
    };
    const auto shrink = [&](size_t &count, size_t least) {
      while (count > least && linesIn(text()) > room.lines)
        --count;
    };
    shrink(reasons, 5);
    shrink(noteLines, leastNoteLines);
    shrink(sites, 6);
    shrink(reasons, fewestSites);
    shrink(sites, fewestSites);
    shrink(reasons, 0);
    shrink(noteLines, 1);
    shrink(changes, 0);
    return text();
  }

private:
  std::string siteTable(size_t count, size_t reasons) const {
    if (!count)
      return "\nNo region was entered.\n";
    const size_t columns = std::min(reportColumns, tableColumns), widestSource = columns * 3 / 8;
    constexpr size_t limitColumns = 12, figureColumns = 17;
    size_t nameColumns = 8, sourceColumns = 6;
    for (const Hotspot &hotspot : hotspots.first(count)) {
      nameColumns = std::max(nameColumns, displayWidth(names[hotspot.site]));
      sourceColumns = std::clamp(displayWidth(sourceOf(report.sites[hotspot.site])), sourceColumns,
                                 widestSource);
    }
    const size_t taken = figureColumns + sourceColumns + limitColumns + 4;
    nameColumns = std::min(nameColumns, std::max(columns, taken + 8) - taken);
    const auto line = [&](const std::string &share, const std::string &self,
                          const std::string &name, const std::string &source,
                          std::string_view limit) {
      return fmt::format("{:>6}  {:>7}  {}  {}  {}\n", share, self, padded(name, nameColumns),
                         padded(source, sourceColumns), limit);
    };
    std::string text = '\n' + line("Share", "Self", "Hot site", "Source", "Limit");
    for (const Hotspot &hotspot : hotspots.first(count)) {
      const std::optional<Explanation> &explanation = hotspot.explanation;
      const bool isEstimate = std::ranges::any_of(hotspot.paths, &Region::holdsEstimate) &&
                              hotspot.paths[0]->totals.untimedCalls;
      text += line((hotspot.isLowerBound ? ">" : "") + showPercent(hotspot.share),
                   (isEstimate ? "~" : "") + showDuration(hotspot.selfNanoseconds),
                   shorten(names[hotspot.site], nameColumns),
                   shorten(sourceOf(report.sites[hotspot.site]), sourceColumns),
                   limitNames[explanation ? explanation->limit : Limit::Unknown]);
      if (explanation && size_t(&hotspot - hotspots.data()) < reasons)
        text += wrapWithin(&hotspot == hotspots.data() ? 3 : 2, std::string(figureColumns + 2, ' '),
                           explanation->reason);
    }
    double rest = 0;
    for (const Hotspot &hotspot : hotspots.subspan(count))
      rest += hotspot.share;
    if (rest >= 0.001)
      text += fmt::format("{:>6}  {:7}  {}\n", showPercent(std::min(rest, 1.0)), "",
                          showCountOf(hotspots.size() - count, "other site", "other sites"));
    return text;
  }

  std::string changeList(size_t count) const {
    std::string text =
        count ? "\nWorth trying, with the most that each could save of the run:\n" : "";
    for (const Summary::Change &change : std::span(summary.changes).first(count)) {
      const size_t others = change.hotspots.size() - 1;
      text += wrapWithin(3, fmt::format("{:>6}  ", roughPercent(change.gain)),
                         fmt::format("{}{}: {}", shorten(placed[change.hotspots[0]->site], 80),
                                     others ? " and " + showCountOf(others, "other", "others") : "",
                                     change.advice));
    }
    return text;
  }

  std::string notes(size_t mostLines) const {
    std::string text;
    size_t left = 0;
    for (const std::string &note : report.notes) {
      if (!concernsSummary(note))
        continue;
      const std::string lines = wrap("note: ", printable(note));
      if (!left && linesIn(text + lines) < mostLines)
        text += lines;
      else
        ++left;
    }
    if (left)
      text += fmt::format("'pragmeter report' has {} {}.\n",
                          showCount(left) + (text.empty() ? "" : " more"),
                          left == 1 ? "note" : "notes");
    return text.empty() ? text : '\n' + text;
  }

  const Report &report;
  const std::span<const Hotspot> hotspots;
  const Summary summary;
  const std::vector<std::string> names, placed;
};

} // namespace

std::string summaryText(const Report &report, std::span<const Hotspot> hotspots, SummaryRoom room) {
  return Screen(report, hotspots).fit(room);
}

} // namespace pragmeter
