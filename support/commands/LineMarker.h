// The `# 12 "file.c" 1 3` lines in the output of a preprocessor.
#pragma once

#include "support/commands/Strings.h"

namespace pragmeter {

struct LineMarker {
  unsigned line = 0;
  std::string_view quotedFile;
  std::string_view flags;

  bool hasFlag(char digit) const { return flags.find(digit) != std::string_view::npos; }
  bool isSystem() const { return hasFlag('3'); }
};

/// Without its quotes and backslashes.
inline std::string unquoted(std::string_view file) {
  std::string name;
  for (size_t i = 1; i + 1 < file.size(); ++i)
    name += file[i += file[i] == '\\' && i + 2 < file.size()];
  return name;
}

/// `anyForm` also takes `#line 3 "a.F"`, Flang's `#line "a.F" 3`, and a number with no file.
inline std::optional<LineMarker> parseLineMarker(std::string_view text, bool anyForm = false) {
  using namespace support;
  if (!consume(text, anyForm ? "#" : "# "))
    return std::nullopt;
  if (anyForm && consume(text = trimLeft(text), "line"))
    text = trimLeft(text);
  std::optional<unsigned> line = consumeNumber(text);
  text = trimLeft(text);
  const size_t end = text.starts_with('"') ? text.rfind('"') + 1 : 0;
  std::string_view flags = trimLeft(text.substr(end));
  if (!line && anyForm && end)
    line = consumeNumber(flags);
  if (!line || (end < 2 && !anyForm))
    return std::nullopt;
  return LineMarker{*line, text.substr(0, end), flags};
}

} // namespace pragmeter
