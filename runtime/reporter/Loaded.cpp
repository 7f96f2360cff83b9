#include "runtime/reporter/Module.h"
#include "runtime/system/Module.h"

namespace pragmeter {
namespace {

constinit Loadable<ReportModule> reporter("report.so");

} // namespace

void prepareReporter() {
  std::string ignored;
  reporter.load(ignored);
}

std::optional<std::string> reportOn(const Profile &profile, const ReportStyle &style,
                                    std::string &problem) {
  const ReportModule *loaded = reporter.load(problem);
  if (!loaded)
    return std::nullopt;
  std::string text;
  if (loaded->write(profile, style, text))
    return text;
  problem = std::move(text);
  return std::nullopt;
}

} // namespace pragmeter
