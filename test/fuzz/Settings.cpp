// Each line of the input is the value of the next setting.
#include "runtime/process/Settings.h"

#include <cstdlib>

namespace {

constexpr const char *variables[] = {
#define PRAGMETER_SETTING(variable, olderName, parse, expected) variable,
#include "runtime/process/Settings.inc"
};

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  // setenv would keep every value for ever.
  static std::string entries[std::size(variables)];
  std::string_view text(data, size);
  clearenv();
  for (size_t at = 0; at < std::size(variables); ++at) {
    const std::string_view value = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), value.size() + 1));
    entries[at] = std::string(variables[at]) + '=' + std::string(value);
    putenv(entries[at].data());
  }
  pragmeter::readSettings();
  return 0;
}
