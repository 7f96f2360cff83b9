#include "runtime/system/Environment.h"

#include <algorithm>
#include <cstdlib>
#include <unistd.h>
#include <vector>

namespace pragmeter {
namespace {

bool isAnyOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

} // namespace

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
  value = value.substr(0, value.find_last_not_of(blanks) + 1);
  const bool isQuoted = value.size() > 1 && value.front() == value.back() &&
                        (value.front() == '"' || value.front() == '\'');
  return isQuoted ? value.substr(1, value.size() - 2) : value;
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
  const bool on = isAnyOf(word, {"on", "1", "yes", "true", "enable", "enabled"});
  const bool off =
      isAnyOf(word, {"off", "0", "no", "false", "disable", "disabled", "none", "never"});
  if (on || off)
    result = on;
  return on || off;
}

bool meansNothing(std::string_view value) {
  bool on = true;
  parseSwitch(value, on);
  return !on || isAnyOf(settingWord(value), {"null", "/dev/null"});
}

std::string withHome(std::string_view path) {
  const std::string_view home = environment("HOME");
  const bool expands = !home.empty() && (path == "~" || path.starts_with("~/"));
  return expands ? std::string(home).append(path.substr(1)) : std::string(path);
}

std::optional<std::string> pathOf(std::string_view value) {
  std::string path = withHome(trimmed(value));
  if (bool on = false;
      parseSwitch(value, on) || path.starts_with('~') || path.starts_with('$') ||
      isAnyOf(settingWord(value), {"", "-", "stdout", "stderr", "auto", "default"}))
    return std::nullopt;
  return path;
}

std::optional<std::string> outputDirectoryOf(std::string_view value) {
  // A loop's counter may have been meant for a name, and then the first run must not just vanish.
  return meansNothing(value) && trimmed(value) != "0" ? "" : pathOf(value);
}

std::optional<ReportTarget> reportTargetOf(std::string_view value) {
  const std::string word = settingWord(value);
  if (meansNothing(value))
    return ReportTarget::Off;
  // Opened by name, a stream that goes to a log would lose what the log holds.
  if (isAnyOf(word, {"stdout", "-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"}))
    return ReportTarget::Stdout;
  if (bool on = true; parseSwitch(word, on) ||
                      isAnyOf(word, {"", "stderr", "/dev/stderr", "/dev/fd/2", "/proc/self/fd/2",
                                     "auto", "default", "table", "text"}))
    return ReportTarget::Stderr;
  const std::string_view suffix = std::string_view(word).substr(word.rfind('.') + 1);
  if (isAnyOf(suffix, {"json", "csv", "html"}) || isAnyOf(word, {"folded", "stable", "trace"}) ||
      !pathOf(value))
    return std::nullopt;
  return ReportTarget::File;
}

std::string describeIgnored(std::string_view variable, std::string_view value,
                            std::string_view expected) {
  constexpr size_t longestQuote = 40;
  return "ignoring " + std::string(variable) + "=" + std::string(value.substr(0, longestQuote)) +
         (value.size() > longestQuote ? "..." : "") + ": expected " + std::string(expected);
}

} // namespace pragmeter
