#include "support/JsonWriter.h"

#include "support/Format.h"
#include "support/Unicode.h"

#include <cmath>

namespace pragmeter {

JsonWriter &JsonWriter::literal(std::string_view text) {
  if (needsComma)
    out += ',';
  if (needsNewLine)
    out += '\n';
  out += text;
  needsComma = true;
  needsNewLine = false;
  return *this;
}

JsonWriter &JsonWriter::open(char bracket) {
  literal({&bracket, 1});
  needsComma = false;
  return *this;
}

JsonWriter &JsonWriter::close(char bracket) {
  needsComma = false;
  return literal({&bracket, 1});
}

JsonWriter &JsonWriter::key(std::string_view name) {
  value(name);
  out += ':';
  needsComma = false;
  return *this;
}

JsonWriter &JsonWriter::newLine() {
  needsNewLine = true;
  return *this;
}

JsonWriter &JsonWriter::null() { return literal("null"); }

JsonWriter &JsonWriter::value(std::string_view text) {
  literal("\"");
  while (!text.empty()) {
    auto [code, bytes] = takeCharacter(text);
    if (isControl(code)) {
      out += fmt::format("\\u{:04x}", static_cast<uint32_t>(code));
      continue;
    }
    if (code == '"' || code == '\\')
      out += '\\';
    out += bytes;
  }
  out += '"';
  return *this;
}

JsonWriter &JsonWriter::value(Sum number) {
  if (number != static_cast<int64_t>(number))
    return literal(fmt::format("{}", number));
  fmt::format_int digits(static_cast<int64_t>(number));
  return literal({digits.data(), digits.size()});
}

JsonWriter &JsonWriter::value(double number) {
  return std::isfinite(number) ? literal(fmt::format("{}", number)) : null();
}

} // namespace pragmeter
