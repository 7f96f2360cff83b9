#include "sites/read/Heads.h"

#include "sites/read/Neighbours.h"

#include <clang/Basic/IdentifierTable.h>

using namespace clang;

namespace pragmeter {
namespace {

/// Keywords whose parentheses hold no parameters.
bool takesOperand(const Token &token) {
  return token.isOneOf(tok::kw___attribute, tok::kw___declspec, tok::kw_decltype, tok::kw_typeof,
                       tok::kw_alignas, tok::kw__Alignas, tok::kw__Atomic, tok::kw_sizeof,
                       tok::kw_new, tok::kw_explicit, tok::kw_asm);
}

size_t afterTemplateHead(TokenSequence &ahead, size_t index) {
  int depth = 0;
  do {
    const Token token = ahead[++index];
    if (token.isOneOf(tok::eof, tok::semi))
      break;
    if (token.isOneOf(tok::l_paren, tok::l_brace))
      index = ahead.afterGroup(index) - 1;
    depth += token.is(tok::less) - token.is(tok::greater) - 2 * token.is(tok::greatergreater) -
             3 * token.is(tok::greatergreatergreater);
  } while (depth > 0);
  return index + 1;
}

/// The '{' of the function definition that comes next, if that is what comes.
std::optional<size_t> functionBody(TokenSequence &ahead, bool cplusplus) {
  bool hasParameters = false, hasTrailer = false, hasInitialisers = false, isOldStyle = false;
  Token last;
  last.startToken();
  for (size_t index = 0;;) {
    const Token token = ahead[index];
    size_t next = index + 1;
    if (token.isOneOf(tok::eof, tok::r_brace, tok::r_paren, tok::equal, tok::period) ||
        (token.is(tok::semi) && !isOldStyle) ||
        (startsControlStatement(token) && !(hasParameters && !token.isAnnotation())))
      return std::nullopt;

    if (token.is(tok::kw_template) && last.isNot(tok::coloncolon)) {
      next = afterTemplateHead(ahead, index);
    } else if (token.is(tok::kw_operator)) {
      for (++next; !ahead[next].isOneOf(tok::l_paren, tok::eof, tok::semi);)
        ++next;
      hasParameters = true;
    } else if (token.is(tok::l_paren)) {
      next = ahead.afterGroup(index);
      const bool named = index > 0 && !takesOperand(last);
      isOldStyle |= !cplusplus && named && !hasParameters && last.is(tok::identifier) &&
                    !ahead[next].isAnnotation() && ahead[next].getIdentifierInfo() &&
                    !takesOperand(ahead[next]);
      hasParameters |= named;
    } else if (token.is(tok::l_square)) {
      if (ahead[next].isNot(tok::l_square) && last.isNot(tok::r_paren) && !isOldStyle)
        return std::nullopt;
      next = ahead.afterGroup(index);
    } else if (token.is(tok::l_brace)) {
      const bool afterName = last.isOneOf(tok::identifier, tok::greater, tok::greatergreater,
                                          tok::greatergreatergreater) &&
                             !isWord(last, "override") && !isWord(last, "final");
      const bool isBody = hasParameters && last.isNot(tok::kw_requires) &&
                          (!afterName || (hasTrailer && !hasInitialisers)) &&
                          last.isNot(tok::r_brace);
      if (isBody || (hasInitialisers && last.is(tok::r_brace)) ||
          (hasTrailer && last.is(tok::r_brace)))
        return index;
      if (!hasInitialisers && !hasTrailer)
        return std::nullopt;
      next = ahead.afterGroup(index);
    } else if (hasParameters) {
      hasTrailer |= token.isOneOf(tok::arrow, tok::kw_requires);
      hasInitialisers |= token.is(tok::colon);
    }
    last = ahead[next - 1];
    index = next;
  }
}

std::optional<size_t> lambdaBody(TokenSequence &ahead, bool cplusplus) {
  Following following(cplusplus);
  size_t index = 0;
  while (following.see(ahead[index]))
    ++index;
  if (following.lambda().isInvalid())
    return std::nullopt;
  for (index = 0; ahead[index].getLocation() != following.lambda();)
    ++index;
  while (!ahead[index].isOneOf(tok::l_brace, tok::semi, tok::eof))
    index = ahead.afterGroup(index);
  return ahead[index].is(tok::l_brace) ? std::optional(index) : std::nullopt;
}

} // namespace

size_t TokenSequence::afterGroup(size_t index) {
  for (int depth = 0;;) {
    const Token token = (*this)[index++];
    depth += token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace) -
             token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
    if (depth <= 0 || token.is(tok::eof))
      return index;
  }
}

bool isWord(const Token &token, StringRef word) {
  return token.is(tok::identifier) && token.getIdentifierInfo()->getName() == word;
}

std::optional<size_t> findBody(TokenSequence &ahead, bool cplusplus) {
  if (ahead[0].is(tok::l_brace))
    return 0;
  const std::optional<size_t> body = lambdaBody(ahead, cplusplus);
  return body ? body : functionBody(ahead, cplusplus);
}

} // namespace pragmeter
