#include "sites/read/Tokens.h"

using namespace clang;

namespace pragmeter {

Tokens readDirective(Preprocessor &preprocessor, const Token &verb) {
  Tokens tokens;
  int depth = 0;
  for (Token token = verb; !token.isOneOf(tok::eod, tok::eof);) {
    tokens.push_back(token);
    depth += token.is(tok::l_paren) - token.is(tok::r_paren);
    if (depth > 0)
      preprocessor.Lex(token);
    else
      preprocessor.LexUnexpandedToken(token);
  }
  return tokens;
}

void appendTokens(Tokens &tokens, Preprocessor &preprocessor, StringRef text,
                  SourceLocation location) {
  const std::string terminated = text.str();
  const char *start = terminated.c_str();
  Lexer lexer(SourceLocation(), preprocessor.getLangOpts(), start, start, start + text.size());
  Token token;
  for (lexer.LexFromRawLexer(token); token.isNot(tok::eof); lexer.LexFromRawLexer(token)) {
    if (token.is(tok::raw_identifier))
      preprocessor.LookUpIdentifierInfo(token);
    token.clearFlag(Token::StartOfLine);
    token.setLocation(location);
    // A literal's value is read from its location, which must therefore spell it.
    if (token.isLiteral())
      preprocessor.CreateString({token.getLiteralData(), token.getLength()}, token, location,
                                location);
    tokens.push_back(token);
  }
}

Tokens pragmaOperator(Preprocessor &preprocessor, StringRef text, SourceLocation location) {
  Tokens tokens;
  appendTokens(tokens, preprocessor, "_Pragma()", location);
  Token literal;
  literal.startToken();
  literal.setKind(tok::string_literal);
  preprocessor.CreateString('"' + Lexer::Stringify(text) + '"', literal, location, location);
  tokens.insert(tokens.end() - 1, literal);
  return tokens;
}

void pushTokens(Preprocessor &preprocessor, const Tokens &tokens, bool expandMacros) {
  auto copy = std::make_unique<Token[]>(tokens.size());
  std::ranges::copy(tokens, copy.get());
  preprocessor.EnterTokenStream(std::move(copy), tokens.size(), !expandMacros,
                                /*IsReinject=*/false);
}

} // namespace pragmeter
