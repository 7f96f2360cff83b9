#include "report/formats/html/HtmlReport.h"

#include "report/formats/html/PageData.h"
#include "support/commands/Strings.h"
#include "support/commands/Terminal.h"

namespace pragmeter {
namespace {

constexpr std::string_view page =
#include "Page.inc"
    ;

/// Whoever passes the page on should know what it lacks, and what it holds on the profile's word.
void tellOf(const std::vector<html::Source> &sources) {
  constexpr size_t mostNamed = 5;
  size_t absent = 0;
  for (const html::Source &source : sources)
    if (source.lines.empty() && !source.notes.empty() && absent++ < mostNamed)
      complain("note: " + source.name + " " + source.notes.front());
    else if (!source.lines.empty() && !source.digest)
      complain("note: the page holds " + source.name +
               ", unchecked: the profile has no digest of it");
  if (absent > mostNamed)
    complain("note: the page names " + std::to_string(absent - mostNamed) + " more that it lacks");
}

} // namespace

std::string htmlReport(const Report &report, const std::vector<std::string> &profilePaths) {
  constexpr std::string_view slot = "@DATA@";
  const size_t at = page.find(slot);
  const std::vector<html::Source> sources = html::readSources(report, profilePaths);
  tellOf(sources);
  // Without a '<', nothing can end the script element that holds the data, or open a comment in it.
  const std::string data = html::pageData(report, sources);
  return std::string(page.substr(0, at))
      .append(support::replaced(data, '<', "\\u003c"))
      .append(page.substr(at + slot.size()));
}

} // namespace pragmeter
