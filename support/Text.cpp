#include "support/Text.h"

#include "support/Unicode.h"
#include "support/Width.h"

#include <algorithm>

namespace pragmeter {
namespace {

/// The longest start of `text` that fits.
std::string_view head(std::string_view text, size_t columns) {
  std::string_view rest = text;
  size_t length = 0;
  for (size_t used = 0; !rest.empty(); length = text.size() - rest.size()) {
    used += columnsOf(takeCharacter(rest).code);
    if (used > columns)
      break;
  }
  return text.substr(0, length);
}

/// The longest end of `text` that fits.
std::string_view tail(std::string_view text, size_t columns) {
  for (size_t width = displayWidth(text); width > columns;)
    width -= columnsOf(takeCharacter(text).code);
  return text;
}

} // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    auto [code, bytes] = takeCharacter(text);
    if (!isControl(code)) {
      result += bytes;
    } else if (code == '\n' || code == '\t' || code == '\r') {
      result += code == '\n' ? "\\n" : code == '\t' ? "\\t" : "\\r";
    } else {
      result += code < 0x80 ? "\\x" : "\\u";
      for (int shift = code < 0x80 ? 4 : 12; shift >= 0; shift -= 4)
        result += "0123456789abcdef"[code >> shift & 15];
    }
  }
  return result;
}

size_t displayWidth(std::string_view text) {
  size_t width = 0;
  while (!text.empty())
    width += columnsOf(takeCharacter(text).code);
  return width;
}

std::string shorten(std::string_view text, size_t columns) {
  constexpr std::string_view gap = "...";
  if (displayWidth(text) <= columns)
    return std::string(text);
  if (columns <= gap.size())
    return std::string(gap.substr(0, columns));
  size_t room = columns - gap.size();
  std::string_view start = head(text, room / 2);
  return std::string(start).append(gap).append(tail(text, room - displayWidth(start)));
}

std::string wrap(std::string_view lead, std::string_view text) {
  constexpr size_t leastRoom = 20;
  const size_t width = std::max(std::min(reportColumns, tableColumns), lead.size() + leastRoom);
  std::string result(lead);
  while (true) {
    std::string_view line = head(text, width - lead.size());
    if (line.size() == text.size())
      return result.append(line).append("\n");
    size_t space = text.rfind(' ', line.size());
    bool atSpace = space != std::string_view::npos && space > 0;
    result.append(atSpace ? text.substr(0, space) : line).append("\n").append(lead.size(), ' ');
    text.remove_prefix(atSpace ? space + 1 : line.size());
  }
}

} // namespace pragmeter
