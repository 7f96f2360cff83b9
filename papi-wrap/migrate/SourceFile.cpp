#include "papi-wrap/migrate/SourceFile.h"

#include "papi-wrap/migrate/Tokens.h"

#include <algorithm>

namespace pragmeter::migrate {
namespace {

std::string suffixOf(const std::string &path) {
  return support::lower(path.substr(path.rfind('.') + 1));
}

} // namespace

bool isHeader(const std::string &path) {
  return isOneOf(suffixOf(path), {"h", "hh", "hpp", "hxx", "cuh"});
}

std::optional<Language> languageOf(const std::string &path) {
  std::string suffix = suffixOf(path);
  if (isHeader(path) || isOneOf(suffix, {"c", "cc", "cpp", "cxx", "c++", "cu"}))
    return Language::C;
  if (isOneOf(suffix, {"f90", "f95", "f03", "f08", "f18", "cuf"}))
    return Language::FreeFortran;
  if (isOneOf(suffix, {"f", "for", "ftn", "f77", "fpp"}))
    return Language::FixedFortran;
  return std::nullopt;
}

SourceFile::SourceFile(std::string path, Language language, std::string content)
    : path(std::move(path)), language(language), text(std::move(content)) {
  for (size_t at = hasByteOrderMark() ? byteOrderMark.size() : 0; at < text.size();) {
    starts.push_back(at);
    at = std::min(text.find('\n', at), text.size()) + 1;
  }
  starts.push_back(text.size());
}

size_t SourceFile::lineOf(size_t offset) const {
  return std::upper_bound(starts.begin(), starts.end() - 1, offset) - starts.begin() - 1;
}

std::string_view SourceFile::lineEnding(size_t line) const {
  auto whole = std::string_view(text).substr(starts[line], starts[line + 1] - starts[line]);
  return whole.ends_with("\r\n") ? "\r\n" : whole.ends_with('\n') ? "\n" : "";
}

std::string_view SourceFile::line(size_t line) const {
  return std::string_view(text).substr(starts[line],
                                       starts[line + 1] - starts[line] - lineEnding(line).size());
}

} // namespace pragmeter::migrate
