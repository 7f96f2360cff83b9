// With -E, prints each directive with its arguments expanded: the macros are gone when that output
// is compiled, as it is under -save-temps and distcc. No plugin action runs in that mode.
#include "sites/read/Tokens.h"

#include <clang/Lex/Pragma.h>

using namespace clang;

namespace pragmeter {
namespace {

class MeterNamespace : public PragmaNamespace {
public:
  MeterNamespace() : PragmaNamespace("meter") {}

  void HandlePragma(Preprocessor &preprocessor, PragmaIntroducer introducer,
                    Token &token) override {
    if (!IsEmpty())
      PragmaNamespace::HandlePragma(preprocessor, introducer, token);
    else if (preprocessor.isPreprocessedOutput())
      reprint(preprocessor, introducer.Loc);
  }

private:
  void reprint(Preprocessor &preprocessor, SourceLocation location) {
    Token token;
    preprocessor.LexUnexpandedToken(token);
    std::string text = "meter";
    tok::TokenKind last = tok::unknown;
    for (const Token &word : readDirective(preprocessor, token)) {
      const bool joins = last == tok::l_paren || word.is(tok::r_paren) ||
                         (word.is(tok::l_paren) && last == tok::identifier);
      text.append(joins ? "" : " ").append(preprocessor.getSpelling(word));
      last = word.getKind();
    }

    // Clang prints the pragmas that nobody handles. The ';' is where lexing comes back.
    Tokens tokens = pragmaOperator(preprocessor, text, location);
    appendTokens(tokens, preprocessor, ";", location);
    preprocessor.RemovePragmaHandler(this);
    pushTokens(preprocessor, tokens, /*expandMacros=*/true);
    preprocessor.Lex(token);
    preprocessor.AddPragmaHandler(this);
  }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): how Clang finds plugins
const PragmaHandlerRegistry::Add<MeterNamespace> registration("meter", "Pragmeter's directives");

} // namespace
} // namespace pragmeter
