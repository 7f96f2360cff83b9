#include "rewrite/c/Extents.h"

#include "sites/read/Neighbours.h"

#include <clang/Basic/IdentifierTable.h>

using namespace clang;

namespace pragmeter {
namespace {

Preceding::Expects expectedAfter(const TextToken &pragma) {
  if (pragma.isPragma("omp"))
    return Preceding::afterOpenMP(SmallVector<StringRef>(llvm::drop_begin(pragma.pragma)));
  static const std::set<std::string> loopHints{"unroll", "nounroll", "unroll_and_jam",
                                               "ivdep",  "novector", "loop"};
  return std::ranges::any_of(pragma.pragma, [](auto &word) { return loopHints.contains(word); })
             ? Preceding::Expects::Loop
             : Preceding::Expects::AnyStatement;
}

size_t afterPragmas(Text &text, size_t index) {
  while (text[index].isAnnotation())
    ++index;
  return index;
}

/// The first `kind` from `index` on that is in no brackets.
size_t find(Text &text, size_t index, tok::TokenKind kind) {
  while (!text[index].isOneOf(kind, tok::eof))
    index = text.afterGroup(index);
  return index;
}

size_t afterHeader(Text &text, size_t keyword) {
  return text.afterGroup(find(text, keyword, tok::l_paren));
}

size_t afterCaseLabel(Text &text, size_t index) {
  for (int colons = 1; colons > 0 && text[index].isNot(tok::eof); index = text.afterGroup(index))
    colons += text[index].is(tok::question) - text[index].is(tok::colon);
  return index;
}

size_t afterIf(Text &text, size_t index) {
  const size_t word = index + 1 + text[index + 1].is(tok::exclaim);
  const size_t after =
      afterStatement(text, text[word].is(tok::kw_consteval) ? word + 1 : afterHeader(text, index));
  const size_t next = afterPragmas(text, after);
  return text[next].is(tok::kw_else) ? afterStatement(text, next + 1) : after;
}

/// A sequence that starts further on in another.
class Suffix final : public TokenSequence {
public:
  Suffix(Text &text, size_t start) : text(text), start(start) {}
  Token operator[](size_t index) override { return text[start + index]; }

private:
  Text &text;
  size_t start;
};

} // namespace

size_t afterStatement(Text &text, size_t index) {
  switch (text[index].getKind()) {
  case tok::annot_pragma_unused:
    if (text.at(index).isPragma("omp") &&
        expectedAfter(text.at(index)) == Preceding::Expects::AnyStatement)
      return index + 1;
    return afterStatement(text, index + 1);
  case tok::l_brace:
    return text.afterGroup(index);
  case tok::kw_if:
    return afterIf(text, index);
  case tok::kw_for:
  case tok::kw_while:
  case tok::kw_switch:
  case tok::kw___attribute:
    return afterStatement(text, afterHeader(text, index));
  case tok::kw_do:
    return find(text, afterStatement(text, index + 1), tok::semi) + 1;
  case tok::kw_try:
    do
      index = text.afterGroup(find(text, index, tok::l_brace));
    while (text[index].is(tok::kw_catch));
    return index;
  case tok::kw_case:
  case tok::kw_default:
    return afterStatement(text, afterCaseLabel(text, index));
  default:
    if (text[index].is(tok::l_square) && text[index + 1].is(tok::l_square))
      return afterStatement(text, text.afterGroup(index));
    if (text[index].is(tok::identifier) && text[index + 1].is(tok::colon))
      return afterStatement(text, index + 2);
    return find(text, index, tok::semi) + 1;
  }
}

size_t measuredStatement(Text &text, size_t directive) {
  size_t next = directive;
  while (text.at(next).isPragma("meter"))
    ++next;
  const std::vector<std::string> &words = text.at(next).pragma;
  if (words.size() > 1 && words[0] == "omp" && (words[1] == "task" || words[1] == "section"))
    return next + 1;

  size_t start = directive;
  for (size_t above = directive; above-- > 0 && text[above].isAnnotation();) {
    if (expectedAfter(text.at(above)) == Preceding::Expects::Loop)
      start = above;
    else if (!text.at(above).isPragma("meter"))
      break;
  }
  return start;
}

size_t loopBody(Text &text, size_t index, unsigned loops) {
  while (loops-- > 0) {
    while (!text[index].isOneOf(tok::kw_for, tok::kw_while, tok::kw_do, tok::eof))
      index = text[index].is(tok::l_brace) ? index + 1 : text.afterGroup(index);
    index = text[index].is(tok::kw_do) ? index + 1 : afterHeader(text, index);
  }
  return index;
}

size_t functionBody(Text &text, size_t directive, bool cplusplus) {
  const size_t head = afterPragmas(text, directive);
  Suffix ahead(text, head);
  const std::optional<size_t> body = findBody(ahead, cplusplus);
  if (!body)
    throw Unplaceable("the function's body was not found; move this directly above its opening "
                      "brace");
  return head + *body;
}

size_t enclosingBrace(Text &text, size_t index, unsigned levels) {
  for (unsigned depth = levels + 1; depth > 0 && index > 0;) {
    --index;
    depth += text[index].is(tok::r_brace) - text[index].is(tok::l_brace);
  }
  return index;
}

std::vector<size_t> jumpsOut(Text &text, size_t first, size_t last,
                             const std::set<std::string> &labels) {
  std::vector<size_t> jumps;
  size_t loopEnd = 0, switchEnd = 0;
  for (size_t index = first; index < last; ++index) {
    const Token token = text[index];
    if (token.isOneOf(tok::kw_for, tok::kw_while, tok::kw_do))
      loopEnd = index < loopEnd ? loopEnd : afterStatement(text, index);
    else if (token.is(tok::kw_switch))
      switchEnd = index < switchEnd ? switchEnd : afterStatement(text, index);
    else if ((token.is(tok::kw_continue) && index >= loopEnd) ||
             (token.is(tok::kw_break) && index >= std::max(loopEnd, switchEnd)) ||
             (token.is(tok::kw_goto) && text[index + 1].is(tok::identifier) &&
              labels.contains(text[index + 1].getIdentifierInfo()->getName().str())))
      jumps.push_back(index);
  }
  return jumps;
}

} // namespace pragmeter
