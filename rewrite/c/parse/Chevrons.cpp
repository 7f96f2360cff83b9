#include "rewrite/c/parse/Chevrons.h"

#include <clang/Lex/Lexer.h>

using namespace clang;

namespace pragmeter {
namespace {

struct Piece {
  tok::TokenKind kind;
  size_t begin, end;
};

std::vector<Piece> piecesOf(const std::string &code) {
  LangOptions language;
  language.CUDA = language.CPlusPlus = language.CPlusPlus11 = language.CPlusPlus14 = true;
  language.LineComment = language.RawStringLiterals = true;
  Lexer lexer(SourceLocation(), language, code.data(), code.data(), code.data() + code.size());
  std::vector<Piece> pieces;
  Token token;
  for (lexer.LexFromRawLexer(token); token.isNot(tok::eof); lexer.LexFromRawLexer(token)) {
    const size_t end = lexer.getBufferLocation() - code.data();
    const bool isOperator = token.is(tok::raw_identifier) && token.getRawIdentifier() == "operator";
    pieces.push_back(
        {isOperator ? tok::kw_operator : token.getKind(), end - token.getLength(), end});
  }
  return pieces;
}

} // namespace

bool joinChevrons(std::string &code) {
  if (const StringRef text = code; !text.contains("<< <") && !text.contains("<<<"))
    return false;
  const std::vector<Piece> pieces = piecesOf(code);
  bool inLaunch = false, joined = false;
  for (size_t i = 1; i + 2 < pieces.size(); ++i) {
    const Piece &piece = pieces[i], &next = pieces[i + 1];
    const bool opens = piece.kind == tok::lessless && next.kind == tok::less &&
                       pieces[i - 1].kind != tok::kw_operator;
    const bool closes = inLaunch && piece.kind == tok::greatergreater &&
                        next.kind == tok::greater && pieces[i + 2].kind == tok::l_paren;
    if (opens || closes) {
      std::rotate(&code[piece.end], &code[next.begin], &code[next.end]);
      joined = true;
    }
    inLaunch = opens || piece.kind == tok::lesslessless || (inLaunch && piece.kind != tok::semi);
  }
  return joined;
}

} // namespace pragmeter
