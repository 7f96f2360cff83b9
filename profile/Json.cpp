#include "profile/Json.h"

#include "profile/Format.h"
#include "profile/Unicode.h"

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

void writeSiteMembers(JsonWriter &json, const Site &site) {
  json.member("id", fmt::format("{:016x}", site.id))
      .member("name", site.name)
      .member("kind", siteKindNames[static_cast<size_t>(site.kind)])
      .member("file", site.file)
      .member("line", site.line)
      .member("function", site.function);
  if (site.automatic)
    json.member("automatic", true);
  if (site.callsMpi)
    json.member("mpi", true);
}

void writeEventMembers(JsonWriter &json, const Event &event) {
  json.member("unit", event.unit)
      .member("scope", scopeNames[size_t(event.scope)])
      .member("combine", combiningNames[size_t(event.combining)]);
}

void writeFindingMembers(JsonWriter &json, const Finding &finding) {
  json.member("kind", findingKindNames[finding.kind])
      .member("file", finding.file)
      .member("line", finding.line)
      .member("text", finding.text)
      .member("fix", finding.fix);
}

} // namespace pragmeter
