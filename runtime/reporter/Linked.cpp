#include "runtime/reporter/Reporter.h"

namespace pragmeter {

void prepareReporter() {}

std::optional<std::string> reportOn(const Profile &profile, const ReportStyle &style,
                                    std::string &) {
  return exitReport(profile, style);
}

} // namespace pragmeter
