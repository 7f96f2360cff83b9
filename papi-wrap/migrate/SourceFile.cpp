#include "papi-wrap/migrate/SourceFile.h"

#include "support/commands/Suffixes.h"

#include <algorithm>

namespace pragmeter::migrate {

bool isHeader(const std::string &path) {
  const Suffix suffix = classifySuffix(support::lower(path));
  return suffix >= Suffix::CHeader && suffix <= Suffix::CudaHeader;
}

std::optional<Language> languageOf(const std::string &path) {
  const Suffix suffix = classifySuffix(support::lower(path));
  if (suffix == Suffix::Other)
    return std::nullopt;
  return suffix < Suffix::FixedFortran    ? Language::C
         : suffix == Suffix::FixedFortran ? Language::FixedFortran
                                          : Language::FreeFortran;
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
