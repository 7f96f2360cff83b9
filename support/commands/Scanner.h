// Reads the words of one option's value, and points at the column where it goes wrong.
#pragma once

#include <string>
#include <string_view>

namespace pragmeter {

/// Wide enough for every 64-bit count.
using Number = long double;

struct Name {
  std::string text;
  size_t offset = 0;
};

/// Blanks between words are skipped.
class Scanner {
public:
  Scanner(std::string option, std::string text)
      : option(std::move(option)), text(std::move(text)) {}

  size_t offset();
  bool atEnd() { return offset() == text.size(); }
  bool atNumber();
  bool atName();

  bool take(std::string_view symbol);
  /// 0 if none of them comes next.
  char takeOneOf(std::string_view signs);
  bool takeWord(std::string_view word);
  Number takeNumber();
  /// A word, an event such as perf::PAGE-FAULTS, or anything in double quotes.
  Name takeName();
  std::string takeRest();

  const std::string &whole() const { return text; }
  /// What has been read since `start`.
  std::string since(size_t start) const;

  /// These throw InputError.
  [[noreturn]] void fail(const std::string &problem) { failAt(offset(), problem); }
  [[noreturn]] void failAt(size_t place, const std::string &problem) const;

private:
  char peek(size_t ahead = 0) const { return at + ahead < text.size() ? text[at + ahead] : '\0'; }

  std::string option;
  std::string text;
  size_t at = 0;
};

} // namespace pragmeter
