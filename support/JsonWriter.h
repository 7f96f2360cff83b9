// Writes JSON whose bytes depend on no locale.
#pragma once

#include "support/Sum.h"

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pragmeter {

/// Appends to a string, and puts in the commas.
class JsonWriter {
public:
  explicit JsonWriter(std::string &out) : out(out) {}

  JsonWriter &open(char bracket);
  JsonWriter &close(char bracket);
  JsonWriter &key(std::string_view name);
  /// Starts the next key or element on a new line.
  JsonWriter &newLine();

  JsonWriter &null();
  /// Takes any bytes: what is not UTF-8 becomes U+FFFD.
  JsonWriter &value(std::string_view text);
  JsonWriter &value(Sum number);
  JsonWriter &value(double number);
  template <std::integral T> JsonWriter &value(T number) {
    if constexpr (std::same_as<T, bool>)
      return literal(number ? "true" : "false");
    else
      return value(static_cast<Sum>(number));
  }
  template <typename T> JsonWriter &value(const std::optional<T> &maybe) {
    return maybe ? value(*maybe) : null();
  }
  template <typename T> JsonWriter &value(const std::vector<T> &elements) {
    return list(elements, [&](const T &element) { value(element); });
  }
  JsonWriter &list(const auto &elements, auto writeOne) {
    open('[');
    for (const auto &element : elements)
      writeOne(element);
    return close(']');
  }
  /// A list of objects, whose members `writeMembers(json, element)` adds.
  JsonWriter &objects(const auto &elements, auto writeMembers, bool onOwnLines = true) {
    return list(elements, [&](const auto &element) {
      writeMembers((onOwnLines ? newLine() : *this).open('{'), element);
      close('}');
    });
  }

  template <typename T> JsonWriter &member(std::string_view name, const T &content) {
    return key(name).value(content);
  }

private:
  JsonWriter &literal(std::string_view text);

  std::string &out;
  bool needsComma = false;
  bool needsNewLine = false;
};

} // namespace pragmeter
