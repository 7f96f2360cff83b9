#include "report/formats/html/HtmlReport.h"

#include "report/formats/html/PageData.h"
#include "support/commands/Strings.h"

namespace pragmeter {
namespace {

constexpr std::string_view page =
#include "Page.inc"
    ;

} // namespace

std::string htmlReport(const Report &report, const std::vector<std::string> &profilePaths) {
  constexpr std::string_view slot = "@DATA@";
  const size_t at = page.find(slot);
  // Without a '<', nothing can end the script element that holds the data, or open a comment in it.
  const std::string data = html::pageData(report, html::readSources(report, profilePaths));
  return std::string(page.substr(0, at))
      .append(support::replaced(data, '<', "\\u003c"))
      .append(page.substr(at + slot.size()));
}

} // namespace pragmeter
