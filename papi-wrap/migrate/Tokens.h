// Splits text that is already free of comments into words, numbers, strings and signs.
#pragma once

#include "papi-wrap/migrate/SourceFile.h"
#include "support/commands/Strings.h"

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pragmeter::migrate {

using support::endOfCLiteral, support::isOneOf, support::startsWithAny;

/// Characters with their continuation lines joined, each of which knows its offset in the file.
struct Joined {
  std::string text;
  std::vector<size_t> offsets;

  void add(char character, size_t offset) {
    text += character;
    offsets.push_back(offset);
  }
};

struct Token {
  enum class Kind { Word, Number, String, Sign };
  Kind kind;
  std::string text; ///< A Fortran word is in lower case.
  size_t begin;
  size_t end;
};
using Tokens = std::span<const Token>;

/// Reads the logical line of C at `at`, without its comments and spliced line ends.
Joined takeCLine(std::string_view text, size_t &at, Comments &comments);

std::vector<Token> tokenise(const Joined &joined, bool fortran);

/// Whether `tokens` are just these. "<word>", "<number>" and "<string>" stand for any of the kind.
bool matches(Tokens tokens, std::initializer_list<std::string_view> pattern);
bool startsWith(Tokens tokens, std::initializer_list<std::string_view> pattern);
bool hasAny(Tokens tokens, std::initializer_list<std::string_view> texts);
/// The index after the parenthesis that closes the one at `open`.
size_t afterParentheses(Tokens tokens, size_t open);

} // namespace pragmeter::migrate
