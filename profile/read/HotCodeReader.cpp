#include "profile/read/HotCodeReader.h"

namespace pragmeter {
namespace {

void read(element value, std::string_view key, double &number) {
  number = as<double>(value, key);
  if (number < 0 || number > double(limit62))
    damaged(key, "is out of range");
}

void read(element value, std::string_view key, std::string &text) {
  text = as<std::string_view>(value, key);
}

void read(element value, std::string_view key, Pattern &pattern) {
  pattern = asNamed<Pattern>(patternNames, value, key).value_or(Pattern::Scattered);
}

template <typename T> void read(element value, std::string_view key, std::vector<T> &items);

/// A number that is left out is 0.
template <typename T> void readObject(object fields, T &item) {
  T::forEachField(item, [&](std::string_view key, auto &field) {
    if (element value; !fields[key].get(value))
      read(value, key, field);
  });
}

template <typename T> void read(element value, std::string_view key, std::vector<T> &items) {
  for (const element each : as<array>(value, key))
    readObject(as<object>(each, key), items.emplace_back());
}

} // namespace

std::shared_ptr<const HotCode> readHotCode(object root, size_t siteCount) {
  if (root["hot_code"].error())
    return nullptr;
  const auto code = std::make_shared<HotCode>();
  readObject(memberAs<object>(root, "hot_code"), *code);
  for (const HotLoop &loop : code->loops)
    if (loop.site >= double(siteCount))
      damaged("a loop's site", "is out of range");
  return code;
}

} // namespace pragmeter
