// What the page's script reads. It is no public format: page/data.js is its only reader.
#pragma once

#include "report/formats/html/Sources.h"

namespace pragmeter::html {

/// One JSON object. Control characters in names are spelt out, as in the tables.
std::string pageData(const Report &report, const std::vector<Source> &sources);

} // namespace pragmeter::html
