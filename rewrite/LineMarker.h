// The `# 12 "file.c" 1 3` lines in the output of a C preprocessor.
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

inline std::optional<LineMarker> parseLineMarker(std::string_view text) {
  const auto line = support::consume(text, "# ") ? support::consumeNumber(text) : std::nullopt;
  const size_t close = text.rfind('"');
  if (!line || !text.starts_with(" \"") || close == 1)
    return std::nullopt;
  return LineMarker{*line, text.substr(1, close), text.substr(close + 1)};
}

} // namespace pragmeter
