#include "sites/read/Neighbours.h"

#include <clang/Basic/IdentifierTable.h>
#include <llvm/ADT/STLExtras.h>

using namespace clang;

namespace pragmeter {

void Preceding::seeDirective(const Token &token) {
  inDirective = !closesDirective(token);
  if (opensDirective(token)) {
    directiveWords.clear();
    depth = 0;
  }
  if (token.isAnnotation())
    return;
  depth += token.is(tok::l_paren) - token.is(tok::r_paren);
  if (depth == 0 && token.getIdentifierInfo())
    directiveWords.push_back(token.getIdentifierInfo()->getName());
}

Preceding::Expects Preceding::afterOpenMP(ArrayRef<StringRef> directive) {
  const auto says = [&](std::initializer_list<llvm::StringRef> words) {
    return llvm::any_of(words, [&](auto word) { return llvm::is_contained(directive, word); });
  };
  if (says({"declare", "cancel", "cancellation", "enter", "exit"}))
    return Expects::AnyStatement;
  if (says({"for", "simd", "loop", "taskloop", "distribute", "tile", "unroll", "reverse",
            "interchange", "stripe", "fuse", "atomic", "dispatch", "sections"}))
    return Expects::Loop;
  if (says({"update"}) || (says({"ordered"}) && says({"depend", "doacross"})))
    return Expects::AnyStatement;
  return says({"parallel", "task", "taskgroup", "single", "master", "masked", "critical", "ordered",
               "section", "scope", "teams", "target", "taskgraph", "assume"})
             ? Expects::OneStatement
             : Expects::AnyStatement;
}

Preceding::Expects Preceding::afterOpenACC(ArrayRef<StringRef> directive) {
  const StringRef first = directive.empty() ? "" : directive[0];
  if (first == "atomic" || llvm::is_contained(directive.take_front(2), "loop"))
    return Expects::Loop;
  return llvm::is_contained({"parallel", "kernels", "serial", "data", "host_data"}, first)
             ? Expects::OneStatement
             : Expects::AnyStatement;
}

Preceding::Expects Preceding::expects() const {
  switch (last) {
  case tok::r_paren:
  case tok::r_square:
  case tok::kw_else:
  case tok::kw_do:
    return Expects::OneStatement;
  case tok::colon:
    return Expects::StatementAfterLabel;
  case tok::annot_pragma_loop_hint:
    return Expects::Loop;
  case tok::annot_pragma_openmp_end:
    return afterOpenMP(directiveWords);
  case tok::annot_pragma_openacc_end:
    return afterOpenACC(directiveWords);
  default:
    return Expects::AnyStatement;
  }
}

bool Following::see(const Token &token) {
  const bool first = last == tok::unknown;
  if (first && startsControlStatement(token))
    mayBeLambda = false;
  if (token.is(tok::l_square) && mayBeLambda && depth == 0) {
    if (last == tok::l_square)
      lambdaStart = {}; // It was an attribute.
    else if ((first || last == tok::equal) && lambdaStart.isInvalid())
      lambdaStart = token.getLocation();
  }
  last = token.getKind();
  depth += token.is(tok::l_paren) - token.is(tok::r_paren);
  return depth >= 0 && !token.isOneOf(tok::semi, tok::l_brace, tok::r_brace, tok::kw_else,
                                      tok::kw_catch, tok::eof);
}

bool startsControlStatement(const Token &token) {
  return token.isAnnotation() ||
         token.isOneOf(tok::kw_for, tok::kw_while, tok::kw_do, tok::kw_if, tok::kw_switch,
                       tok::kw_try, tok::kw_return, tok::kw_throw, tok::kw_goto, tok::kw_case,
                       tok::kw_asm);
}

} // namespace pragmeter
