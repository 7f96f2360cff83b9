#include "profile/HotCode.h"

#include "support/Format.h"
#include "support/Units.h"

namespace pragmeter {
namespace {

void write(JsonWriter &json, double number) { json.value(number); }
void write(JsonWriter &json, const std::string &text) { json.value(text); }
void write(JsonWriter &json, Pattern pattern) { json.value(patternNames[pattern]); }
template <typename T> void write(JsonWriter &json, const std::vector<T> &items);

template <typename T> void writeObject(JsonWriter &json, const T &item) {
  json.open('{');
  T::forEachField(item, [&]<typename Field>(std::string_view key, const Field &field) {
    if constexpr (std::is_same_v<Field, double>)
      if (field == 0)
        return;
    write(json.key(key), field);
  });
  json.close('}');
}

template <typename T> void write(JsonWriter &json, const std::vector<T> &items) {
  json.list(items, [&](const T &item) { writeObject(json.newLine(), item); });
}

struct Packer {
  std::string &text;

  void operator()(std::string_view, const std::string &field) const { (text += field) += '\0'; }
  void operator()(std::string_view key, double number) const {
    (*this)(key, fmt::format("{:.6g}", number));
  }
  void operator()(std::string_view key, Pattern pattern) const { (*this)(key, double(pattern)); }
  template <typename T> void operator()(std::string_view key, const std::vector<T> &items) const {
    (*this)(key, double(items.size()));
    for (const T &item : items)
      T::forEachField(item, *this);
  }
};

struct Unpacker {
  std::string_view &text;
  bool &isWhole;

  std::string_view take() const {
    const std::string_view field = text.substr(0, text.find('\0'));
    isWhole &= field.size() < text.size();
    text.remove_prefix(std::min(field.size() + 1, text.size()));
    return field;
  }
  double takeNumber() const { return readNumber(take()).value_or(0); }

  void operator()(std::string_view, std::string &field) const { field = take(); }
  void operator()(std::string_view, double &number) const { number = takeNumber(); }
  void operator()(std::string_view, Pattern &pattern) const { pattern = Pattern(takeNumber()); }
  template <typename T> void operator()(std::string_view, std::vector<T> &items) const {
    for (const double count = takeNumber(); isWhole && double(items.size()) < count;)
      T::forEachField(items.emplace_back(), *this);
  }
};

} // namespace

void writeHotCode(JsonWriter &json, const HotCode &code) { writeObject(json, code); }

std::string packHotCode(const HotCode &code) {
  std::string text;
  HotCode::forEachField(code, Packer{text});
  return text;
}

std::optional<HotCode> unpackHotCode(std::string_view text) {
  HotCode code;
  bool isWhole = true;
  HotCode::forEachField(code, Unpacker{text, isWhole});
  return isWhole ? std::optional(std::move(code)) : std::nullopt;
}

} // namespace pragmeter
