#include "runtime/tree/SiteFilter.h"

#include "runtime/system/Files.h"
#include "runtime/tree/Sites.h"
#include "support/Filter.h"

namespace pragmeter {
namespace {

constinit Filter *siteFilter = nullptr; // Its rules change under sitesMutex.

} // namespace

std::string loadSiteFilter(const std::string &path) {
  const std::optional<std::string> text = readFile(path);
  if (!text)
    return "ignoring PRAGMETER_FILTER: cannot read " + path + "; name a file of filter rules";
  auto parsed = Filter::parse(*text, path);
  if (const auto *problem = std::get_if<std::string>(&parsed))
    return "ignoring PRAGMETER_FILTER: " + *problem;
  siteFilter = new Filter(std::get<Filter>(std::move(parsed)));
  return "";
}

bool isFilteredOut(const pragmeter_site &site) {
  if (!siteFilter)
    return false;
  const auto text = [](const char *given) { return given ? given : ""; };
  // An instance's function is not known until the report is made.
  const char *function = site.flags & PRAGMETER_SITE_INSTANCE ? site.name : site.function;
  const std::scoped_lock lock(sitesMutex);
  return siteFilter->choose({.name = text(site.name),
                             .function = text(function),
                             .file = text(site.file),
                             .ignoresCase = (site.flags & PRAGMETER_SITE_FORTRAN) != 0}) ==
         Filter::Choice::Excluded;
}

std::string noteOnSiteFilter() {
  if (!siteFilter)
    return "";
  const std::scoped_lock lock(sitesMutex);
  const std::string rules = siteFilter->describeUnmatched();
  return rules.empty() ? "" : rules + " no region that the program reached";
}

} // namespace pragmeter
