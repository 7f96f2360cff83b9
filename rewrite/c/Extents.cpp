#include "rewrite/c/Extents.h"

#include "rewrite/c/parse/Scanning.h"
#include "sites/read/Neighbours.h"

#include <clang/Basic/IdentifierTable.h>

using namespace clang;

namespace pragmeter {
namespace {

Preceding::Expects expectedAfter(const TextToken &pragma) {
  if (pragma.isPragma("omp") || pragma.isPragma("acc")) {
    const SmallVector<StringRef> words(llvm::drop_begin(pragma.pragma));
    if (pragma.isPragma("acc"))
      return Preceding::afterOpenACC(words);
    // It may turn into any.
    return !words.empty() && words[0] == "metadirective" ? Preceding::Expects::Loop
                                                         : Preceding::afterOpenMP(words);
  }
  static const std::set<std::string> loopHints{"unroll", "nounroll", "unroll_and_jam",
                                               "ivdep",  "novector", "loop"};
  return std::ranges::any_of(pragma.pragma, [](auto &word) { return loopHints.contains(word); })
             ? Preceding::Expects::Loop
             : Preceding::Expects::AnyStatement;
}

size_t afterHeader(Text &text, size_t keyword) {
  return text.afterGroup(findKind(text, keyword, tok::l_paren));
}

size_t afterIf(Text &text, size_t index) {
  const size_t word = index + 1 + text[index + 1].is(tok::exclaim);
  const size_t after =
      afterStatement(text, text[word].is(tok::kw_consteval) ? word + 1 : afterHeader(text, index));
  const size_t next = afterPragmas(text, after);
  return text[next].is(tok::kw_else) ? afterStatement(text, next + 1) : after;
}

} // namespace

size_t afterPragmas(Text &text, size_t index) {
  while (text[index].isAnnotation())
    ++index;
  return index;
}

size_t afterStatement(Text &text, size_t index) {
  switch (text[index].getKind()) {
  case tok::r_brace: // After a label or a pragma.
    return index;
  case tok::annot_pragma_unused:
    if ((text.at(index).isPragma("omp") || text.at(index).isPragma("acc")) &&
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
    return findKind(text, afterStatement(text, index + 1), tok::semi) + 1;
  case tok::kw_try:
    do
      index = text.afterGroup(findKind(text, index, tok::l_brace));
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
    return findKind(text, index, tok::semi) + 1;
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
  const std::optional<size_t> body = bodyAfter(text, afterPragmas(text, directive), cplusplus);
  if (!body)
    throw Unplaceable("the function's body was not found; move this directly above its opening "
                      "brace");
  return *body;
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
