#include "sites/directive/AutoOptions.h"

#include "support/Glob.h"

#include <charconv>
#include <cstring>
#include <filesystem>

namespace pragmeter {
namespace {

std::string readKinds(std::string_view list, AutoOptions &options) {
  for (bool more = true; more;) {
    const std::string_view kind = list.substr(0, list.find(','));
    more = kind.size() < list.size();
    list.remove_prefix(kind.size() + more);
    bool *chosen = kind == "functions" ? &options.functions
                   : kind == "loops"   ? &options.loops
                   : kind == "mpi"     ? &options.mpi
                                       : nullptr;
    if (!chosen)
      return "auto cannot measure '" + std::string(kind) +
             "'; choose from functions, loops and mpi, separated by commas";
    *chosen = true;
  }
  return "";
}

std::string readDepth(std::string_view text, unsigned &depth) {
  const char *first = std::to_address(text.begin()), *end = first + text.size();
  const auto [stop, error] = std::from_chars(first, end, depth);
  return error == std::errc() && stop == end && depth > 0
             ? ""
             : "the loop depth '" + std::string(text) + "' must be a whole number from 1 up";
}

std::string readFilter(const std::string &path, AutoOptions &options) {
  if (!options.filterPath.empty() && options.filterPath != path)
    return "there are two filters, " + options.filterPath + " and " + path + "; join them into one";
  std::string text;
  std::FILE *file = std::fopen(path.c_str(), "r");
  for (int letter = 0; file && (letter = std::fgetc(file)) != EOF;)
    text += char(letter);
  const int error = !file || std::ferror(file) ? errno : 0;
  if (file)
    std::fclose(file);
  if (error)
    return "cannot read the filter '" + path + "': " + std::strerror(error) +
           (path.starts_with('/') ? "; correct the path"
                                  : "; builds change directory, so give its absolute path");
  auto parsed = Filter::parse(text, path);
  if (const auto *problem = std::get_if<std::string>(&parsed))
    return *problem;
  options.filter = std::get<Filter>(std::move(parsed));
  options.filterPath = path;
  options.filterText = std::move(text);
  return "";
}

} // namespace

std::optional<std::string> AutoOptions::read(std::string_view option) {
  const std::string_view name = option.substr(0, option.find('='));
  const std::string_view value = option.substr(std::min(option.size(), name.size() + 1));
  if (name == "auto")
    return readKinds(option == name ? "functions,loops" : value, *this);
  if (name == "loop-depth")
    return readDepth(value, loopDepth);
  if (name == "filter")
    return readFilter(std::string(value), *this);
  listsSkipped |= option == "list-skipped";
  // The digest is there for compiler caches, which see only the command line.
  return option == "list-skipped" || name == "filter-digest" ? std::optional("") : std::nullopt;
}

Filter::Choice AutoOptions::choose(Filter::Subject subject) {
  if (filterPath.empty())
    return Filter::Choice::None;
  std::error_code unknown;
  const std::string absolute = std::filesystem::absolute(subject.file, unknown).lexically_normal();
  subject.absoluteFile = absolute;
  return filter.choose(subject);
}

std::string AutoOptions::skipped(std::string_view file, unsigned line, std::string_view name,
                                 std::string_view reason) const {
  if (!listsSkipped)
    return "";
  return std::string(file) + ':' + std::to_string(line) + ": remark: Pragmeter skips '" +
         std::string(name) + "': " + std::string(reason) + '\n';
}

std::string AutoOptions::unmatchedRules(std::string_view file, bool hasMainProgram) const {
  const std::string rules = filter.describeUnmatched();
  return rules.empty() || !any() || !(listsSkipped || hasMainProgram)
             ? ""
             : "pragmeter: remark: " + rules + " nothing in " + std::string(file) + '\n';
}

bool isMpiCall(std::string_view name) {
  return globMatches("mpi_?*", name, true) && !globMatches("mpi_wti??", name, true);
}

} // namespace pragmeter
