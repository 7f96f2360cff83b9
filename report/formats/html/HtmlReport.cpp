#include "report/formats/html/HtmlReport.h"

#include "report/formats/html/PageData.h"

namespace pragmeter {
namespace {

constexpr std::string_view page =
#include "Page.inc"
    ;

/// Without a '<', nothing can end the script element that holds the data, or open a comment in it.
void appendInert(std::string &out, std::string_view json) {
  for (size_t at; (at = json.find('<')) != std::string_view::npos; json.remove_prefix(at + 1))
    out.append(json.substr(0, at)).append("\\u003c");
  out += json;
}

} // namespace

std::string htmlReport(const Report &report, const std::vector<std::string> &profilePaths) {
  constexpr std::string_view slot = "@DATA@";
  const size_t at = page.find(slot);
  std::string text(page.substr(0, at));
  appendInert(text, html::pageData(report, html::readSources(report, profilePaths)));
  text += page.substr(at + slot.size());
  return text;
}

} // namespace pragmeter
