// The directive grammar and its errors, one for every language. Each language supplies the words.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace pragmeter {

/// A token after `meter`. Where a language ignores letter case, identifiers come in lower case.
struct Word {
  enum class Kind { Identifier, String, Open, Close, Comma, Other };
  Kind kind = Kind::Other;
  std::string text; ///< For a string, its value.
};

/// Words [first, last) hold an expression of the host language.
struct WordRange {
  size_t first = 0;
  size_t last = 0;
};

enum class Verb { Region, Begin, End, Add, Ignore };

struct Directive {
  Verb verb = Verb::Region;
  std::string name;                 ///< Empty if none was given.
  std::vector<std::string> clauses; ///< The names of those given; see Clauses.inc.
  std::optional<WordRange> skip;
  std::optional<WordRange> flops;
  std::optional<WordRange> bytes;
};

struct DirectiveError {
  size_t word = 0; ///< The word at fault, or their count if one is missing.
  std::string message;
};

std::variant<Directive, DirectiveError> parseDirective(std::span<const Word> words);

/// The bits of pragmeter_site::flags that its clauses set.
uint32_t siteFlags(const Directive &directive);

} // namespace pragmeter
