#include "runtime/system/Environment.h"

#include <algorithm>
#include <cstdlib>
#include <unistd.h>
#include <vector>

namespace pragmeter {

std::string_view environment(const char *variable) {
  // A set-user-id program must not write wherever its caller says.
  const char *value = secure_getenv(variable);
  return value ? value : "";
}

void setEnvironment(std::string_view variable, std::string_view value) {
  const std::string start = std::string(variable) + '=';
  auto &entries = *new std::vector<char *>;
  for (char **entry = environ; entry && *entry; ++entry)
    if (!std::string_view(*entry).starts_with(start))
      entries.push_back(*entry);
  entries.push_back((new std::string(start + std::string(value)))->data());
  entries.push_back(nullptr);
  __atomic_store_n(&environ, entries.data(), __ATOMIC_RELEASE);
}

std::string_view trimmed(std::string_view value) {
  constexpr std::string_view blanks = " \t\r\n";
  value.remove_prefix(std::min(value.find_first_not_of(blanks), value.size()));
  return value.substr(0, value.find_last_not_of(blanks) + 1);
}

std::string settingWord(std::string_view value) {
  std::string word(trimmed(value));
  for (char &character : word)
    if (character >= 'A' && character <= 'Z')
      character += 'a' - 'A';
  return word;
}

bool parseSwitch(std::string_view value, bool &result) {
  const std::string word = settingWord(value);
  const bool on = word == "on" || word == "1" || word == "yes" || word == "true";
  const bool off = word == "off" || word == "0" || word == "no" || word == "false";
  if (on || off)
    result = on;
  return on || off;
}

ReportTarget reportTargetOf(std::string_view value) {
  const std::string word = settingWord(value);
  if (bool on = true; word.empty() || word == "stderr" || parseSwitch(word, on))
    return on ? ReportTarget::Stderr : ReportTarget::Off;
  return word == "stdout" ? ReportTarget::Stdout : ReportTarget::File;
}

} // namespace pragmeter
