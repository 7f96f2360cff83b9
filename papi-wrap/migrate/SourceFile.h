// A source file as bytes, so that its encoding and line endings come through unchanged.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pragmeter::migrate {

enum class Language { C, FreeFortran, FixedFortran };

/// By its suffix.
std::optional<Language> languageOf(const std::string &path);
bool isHeader(const std::string &path);

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

/// With its marks. Both are offsets in the file.
struct Comment {
  size_t begin, end;
};
using Comments = std::vector<Comment>;

/// Lines count from 0.
class SourceFile {
public:
  SourceFile(std::string path, Language language, std::string text);

  size_t lineCount() const { return starts.size() - 1; }
  size_t lineOf(size_t offset) const;
  /// Both leave out a byte order mark.
  size_t startOf(size_t line) const { return starts[line]; }
  std::string_view line(size_t line) const;
  std::string_view lineEnding(size_t line) const;

  bool isFortran() const { return language != Language::C; }
  bool hasByteOrderMark() const { return text.starts_with(byteOrderMark); }

  std::string path;
  Language language;
  std::string text;

private:
  std::vector<size_t> starts; ///< And lastly the end of the text.
};

inline bool isBlank(std::string_view text) {
  return text.find_first_not_of(" \t\f\r") == std::string_view::npos;
}

} // namespace pragmeter::migrate
