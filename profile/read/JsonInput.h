// Takes values out of a parsed profile, and says what is wrong with those that do not fit.
#pragma once

#include "support/Format.h"
#include "support/InputError.h"

#include <algorithm>
#include <optional>
#include <simdjson.h>
#include <span>

namespace pragmeter {

using simdjson::dom::array;
using simdjson::dom::element;
using simdjson::dom::object;

[[noreturn]] inline void damaged(std::string_view what, std::string_view fault) {
  throw InputError(fmt::format("is damaged: {} {}", what, fault));
}

template <typename T> T as(element value, std::string_view what) {
  T result;
  if (value.get(result))
    damaged(what, "has the wrong type or is out of range");
  return result;
}

template <typename T> std::optional<T> asOptional(element value, std::string_view what) {
  return value.is_null() ? std::nullopt : std::optional(as<T>(value, what));
}

inline uint64_t asBelow(uint64_t limit, element value, std::string_view what) {
  auto number = as<uint64_t>(value, what);
  if (number >= limit)
    damaged(what, "is out of range");
  return number;
}

/// Empty for a name that a later release has added.
template <typename Enum>
std::optional<Enum> asNamed(std::span<const std::string_view> names, element value,
                            std::string_view what) {
  const auto found = std::ranges::find(names, as<std::string_view>(value, what));
  return found == names.end() ? std::nullopt : std::optional(Enum(found - names.begin()));
}

constexpr uint64_t limit32 = uint64_t{1} << 32;
constexpr uint64_t limit62 = uint64_t{1} << 62;

inline element member(object parent, std::string_view key) {
  element value;
  if (parent[key].get(value))
    damaged(key, "is missing");
  return value;
}

template <typename T> T memberAs(object parent, std::string_view key) {
  return as<T>(member(parent, key), key);
}

/// Takes the elements of a compact record in turn. Any left over are a later release's.
class Fields {
public:
  Fields(element value, std::string_view what) : Fields(as<array>(value, what), what) {}
  bool empty() const { return at == end; }
  element next() {
    if (empty())
      damaged(what, "is too short");
    return *at++;
  }

private:
  Fields(array fields, std::string_view what) : at(fields.begin()), end(fields.end()), what(what) {}
  array::iterator at;
  array::iterator end;
  std::string_view what;
};

/// Fills `items` in place, which keeps the memory of their strings and vectors.
template <typename T, typename Read>
void readList(object parent, std::string_view key, std::vector<T> &items, Read readItem) {
  size_t count = 0;
  for (element value : memberAs<array>(parent, key)) {
    if (count == items.size())
      items.emplace_back();
    readItem(value, items[count++]);
  }
  items.resize(count);
}

inline void readTexts(object parent, std::string_view key, std::vector<std::string> &texts,
                      std::string_view what) {
  readList(parent, key, texts,
           [&](element v, auto &text) { text = as<std::string_view>(v, what); });
}

} // namespace pragmeter
