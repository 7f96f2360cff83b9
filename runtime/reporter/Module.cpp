#include "runtime/reporter/Module.h"

#include "runtime/system/Module.h"

namespace pragmeter {
namespace {

bool write(const Profile &profile, const ReportStyle &style, std::string &text) noexcept try {
  text = exitReport(profile, style);
  return true;
} catch (const std::bad_alloc &) {
  text = "out of memory"; // Short enough to need none.
  return false;
} catch (const std::exception &error) {
  text = error.what();
  return false;
}

constexpr ReportModule functions{write};

} // namespace
} // namespace pragmeter

const void *pragmeter_module(const pragmeter::BuildId &caller) {
  return caller == pragmeter::buildId ? &pragmeter::functions : nullptr;
}
