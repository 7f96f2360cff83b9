#include "rewrite/c/parse/Scanning.h"

using namespace clang;

namespace pragmeter {
namespace {

/// A sequence that starts further on in another.
class Suffix final : public TokenSequence {
public:
  Suffix(TokenSequence &text, size_t start) : text(text), start(start) {}
  Token operator[](size_t index) override { return text[start + index]; }

private:
  TokenSequence &text;
  size_t start;
};

} // namespace

size_t findKind(TokenSequence &tokens, size_t index, tok::TokenKind kind) {
  while (!tokens[index].isOneOf(kind, tok::eof))
    index = tokens.afterGroup(index);
  return index;
}

size_t afterCaseLabel(TokenSequence &tokens, size_t index) {
  for (int colons = 1; colons > 0 && tokens[index].isNot(tok::eof);
       index = tokens.afterGroup(index))
    colons += tokens[index].is(tok::question) - tokens[index].is(tok::colon);
  return index;
}

std::optional<size_t> bodyAfter(TokenSequence &tokens, size_t head, bool cplusplus) {
  Suffix ahead(tokens, head);
  const std::optional<size_t> body = findBody(ahead, cplusplus);
  return body ? std::optional(head + *body) : std::nullopt;
}

} // namespace pragmeter
