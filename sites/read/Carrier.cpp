#include "sites/read/Carrier.h"

#include "sites/read/Heads.h"

using namespace clang;

namespace pragmeter {
namespace {

/// The user's tokens after a pragma, lexed on demand. Carriers of later pragmas are kept, unseen.
class Lookahead final : public TokenSequence {
public:
  Lookahead(Preprocessor &preprocessor, Preceding &preceding)
      : preprocessor(preprocessor), preceding(preceding) {}

  Token operator[](size_t index) override {
    while (visible.size() <= index && (lexed.empty() || lexed.back().isNot(tok::eof))) {
      Token token;
      preprocessor.Lex(token);
      if (!token.getFlag(Token::IsReinjected)) {
        preceding.see(token);
        visible.push_back(lexed.size());
      }
      lexed.push_back(token);
    }
    return lexed[visible[std::min(index, visible.size() - 1)]];
  }

  void giveBack(const Tokens &carrier, std::optional<size_t> after) {
    lexed.insert(lexed.begin() + (after ? visible[*after] + 1 : 0), carrier.begin(), carrier.end());
    pushTokens(preprocessor, lexed, /*expandMacros=*/false);
  }

private:
  Preprocessor &preprocessor;
  Preceding &preceding;
  Tokens lexed;
  std::vector<size_t> visible;
};

/// The end of the next OpenMP directive, if the region goes inside that construct.
std::optional<size_t> taskDirectiveEnd(Lookahead &ahead) {
  if (ahead[0].isNot(tok::annot_pragma_openmp) ||
      !(isWord(ahead[1], "task") || isWord(ahead[1], "section")))
    return std::nullopt;
  size_t index = 1;
  while (!ahead[index].isOneOf(tok::annot_pragma_openmp_end, tok::eof))
    ++index;
  return index;
}

Tokens spellCarrier(Preprocessor &preprocessor, const Pragma &pragma,
                    const std::vector<Tokens> &expressions, Preceding::Expects place) {
  // In C a statement would make the user's next declaration a "declaration after statement".
  const bool declares =
      place == Preceding::Expects::AnyStatement && !preprocessor.getLangOpts().CPlusPlus;
  const bool prefixes = place == Preceding::Expects::OneStatement;
  const std::string variable = "__pragmeter_" + std::to_string(pragma.location.getRawEncoding());

  Tokens tokens;
  const auto append = [&](StringRef text) {
    appendTokens(tokens, preprocessor, text, pragma.location);
  };
  append(declares ? "int " + variable + " = (" : prefixes ? "if (" : "(void)(");
  append("0 && (");
  for (const Tokens &expression : expressions) {
    append("(double)(");
    tokens.insert(tokens.end(), expression.begin(), expression.end());
    append(&expression == &expressions.back() ? ")" : "),");
  }
  append(prefixes ? ")) {} else" : "));");
  for (Token &token : tokens)
    token.setFlag(Token::IsReinjected); // Hides it from whatever watches the user's tokens.
  return tokens;
}

} // namespace

void injectCarrier(Preprocessor &preprocessor, Pragmas &pragmas, Pragma &pragma,
                   const std::vector<Tokens> &expressions, Preceding &preceding) {
  using Expects = Preceding::Expects;
  Expects place = preceding.expects();
  if (place == Expects::Loop) {
    pragmas.reject(pragma, "a clause with an expression cannot stand between a pragma and its "
                           "statement; move this line above that pragma");
    return;
  }

  const bool cplusplus = preprocessor.getLangOpts().CPlusPlus;
  Lookahead ahead(preprocessor, preceding);
  std::optional<size_t> after;
  if (pragma.verb == Verb::Region) {
    if (ahead[0].isOneOf(tok::eof, tok::r_brace)) {
      ahead.giveBack({}, std::nullopt); // Binding will report that nothing follows.
      return;
    }
    after = findBody(ahead, cplusplus);
    if (after)
      place = Expects::AnyStatement;
    else if ((after = taskDirectiveEnd(ahead)))
      place = Expects::OneStatement;
  }
  ahead.giveBack(spellCarrier(preprocessor, pragma, expressions, place), after);
}

void silenceCarrier(DiagnosticsEngine &diagnostics, const Pragma &pragma, SourceLocation resume) {
  diagnostics.pushMappings(pragma.location);
  diagnostics.setSeverityForAll(diag::Flavor::WarningOrError, diag::Severity::Ignored,
                                pragma.location);
  diagnostics.popMappings(resume);
}

} // namespace pragmeter
