#include "plugin/sites/Carrier.h"

#include <optional>

using namespace clang;

namespace pragmeter {
namespace {

/// The user's tokens after a pragma, lexed on demand. Carriers of later pragmas are kept, unseen.
class Lookahead {
public:
  Lookahead(Preprocessor &preprocessor, Preceding &preceding)
      : preprocessor(preprocessor), preceding(preceding) {}

  Token operator[](size_t index) {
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

  /// The index after the bracketed group that starts at `index`.
  size_t afterGroup(size_t index) {
    for (int depth = 0;;) {
      const Token token = (*this)[index++];
      depth += token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace) -
               token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
      if (depth <= 0 || token.is(tok::eof))
        return index;
    }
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

bool isWord(const Token &token, StringRef word) {
  return token.is(tok::identifier) && token.getIdentifierInfo()->getName() == word;
}

/// Keywords whose parentheses hold no parameters.
bool takesOperand(const Token &token) {
  return token.isOneOf(tok::kw___attribute, tok::kw___declspec, tok::kw_decltype, tok::kw_typeof,
                       tok::kw_alignas, tok::kw__Alignas, tok::kw__Atomic, tok::kw_sizeof,
                       tok::kw_new, tok::kw_explicit, tok::kw_asm);
}

size_t afterTemplateHead(Lookahead &ahead, size_t index) {
  int depth = 0;
  do {
    const Token token = ahead[++index];
    if (token.isOneOf(tok::eof, tok::semi))
      break;
    if (token.isOneOf(tok::l_paren, tok::l_brace))
      index = ahead.afterGroup(index) - 1;
    depth += token.is(tok::less) - token.is(tok::greater) - 2 * token.is(tok::greatergreater);
  } while (depth > 0);
  return index + 1;
}

/// The '{' of the function definition that comes next, if that is what comes.
std::optional<size_t> functionBody(Lookahead &ahead, bool cplusplus) {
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
      const bool afterName = last.isOneOf(tok::identifier, tok::greater, tok::greatergreater) &&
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

std::optional<size_t> lambdaBody(Lookahead &ahead, bool cplusplus) {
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
    after = ahead[0].is(tok::l_brace) ? 0 : lambdaBody(ahead, cplusplus);
    if (!after)
      after = functionBody(ahead, cplusplus);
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
