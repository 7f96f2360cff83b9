// What report.so gives the library.
#pragma once

#include "runtime/reporter/Reporter.h"

namespace pragmeter {

struct ReportModule {
  /// False, with the reason in `text`, if it fails.
  bool (*write)(const Profile &profile, const ReportStyle &style, std::string &text) noexcept;
};

} // namespace pragmeter
