// The input is both the rules and the name that they are held against.
#include "support/Filter.h"

#include <cstdlib>

using pragmeter::Filter;

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  const std::string_view text(data, size), name = text.substr(text.rfind('\n') + 1, 100);
  if (auto parsed = Filter::parse(text, "rules"); auto *filter = std::get_if<Filter>(&parsed)) {
    filter->choose({name, name, name, name, size % 2 == 0});
    filter->describeUnmatched();
  }
  // What --suggest-filter writes must match its own region.
  if (name.empty())
    return 0;
  auto written = Filter::parse("exclude name " + Filter::literal(name), "rules");
  auto *filter = std::get_if<Filter>(&written);
  if (!filter || filter->choose({name, "", ""}) != Filter::Choice::Excluded)
    std::abort();
  return 0;
}
