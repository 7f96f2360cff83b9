#include "rewrite/c/parse/OpenMPScreen.h"

#include "sites/read/Tokens.h"

#include <clang/Lex/Pragma.h>

using namespace clang;

namespace pragmeter {
namespace {

StringRef wordAt(const Tokens &tokens, size_t index) {
  return index < tokens.size() && !tokens[index].isAnnotation() && tokens[index].getIdentifierInfo()
             ? tokens[index].getIdentifierInfo()->getName()
             : "";
}

bool isSettled(const Tokens &directive, bool hidesAll) {
  const StringRef first = wordAt(directive, 1), second = wordAt(directive, 2);
  if (first == "begin" || first == "end")
    return wordAt(directive, 3) == "target";
  if (first == "declare")
    return second != "variant";
  return first == "threadprivate" ||
         (!hidesAll &&
          llvm::is_contained({"atomic",   "barrier",    "cancel",  "cancellation", "critical",
                              "depobj",   "distribute", "flush",   "for",          "loop",
                              "masked",   "master",     "ordered", "parallel",     "requires",
                              "scan",     "scope",      "section", "sections",     "simd",
                              "single",   "target",     "task",    "taskgroup",    "taskloop",
                              "taskwait", "taskyield",  "teams"},
                             first));
}

class Screen final : public PPCallbacks, public PragmaHandler {
public:
  Screen(Preprocessor &preprocessor, bool hidesAll)
      : PragmaHandler("omp"), preprocessor(preprocessor), hidesAll(hidesAll) {}

  /// The parser has added its handler by now. Both calls go by the name, as does the parser's own
  /// removal, so neither handler changes its owner.
  void FileChanged(SourceLocation, FileChangeReason, SrcMgr::CharacteristicKind, FileID) override {
    if (std::exchange(isInPlace, true))
      return;
    preprocessor.RemovePragmaHandler(this);
    preprocessor.AddPragmaHandler(this);
  }

  void HandlePragma(Preprocessor &, PragmaIntroducer introducer, Token &) override {
    Tokens tokens{made(tok::annot_pragma_openmp, introducer.Loc)};
    Token token;
    for (preprocessor.Lex(token); !token.isOneOf(tok::eod, tok::eof); preprocessor.Lex(token))
      tokens.push_back(token);
    tokens.push_back(made(tok::annot_pragma_openmp_end, token.getLocation()));
    if (!isSettled(tokens, hidesAll) &&
        !preprocessor.getSourceManager().isInSystemHeader(introducer.Loc)) {
      Token unknown = made(tok::identifier, introducer.Loc);
      unknown.setIdentifierInfo(preprocessor.getIdentifierInfo("__pragmeter_unread"));
      unknown.setFlag(Token::IsReinjected); // Hides it from whatever watches the user's tokens.
      tokens.insert(tokens.begin() + 1, unknown);
    }
    pushTokens(preprocessor, tokens, /*expandMacros=*/false);
  }

private:
  static Token made(tok::TokenKind kind, SourceLocation location) {
    Token token;
    token.startToken();
    token.setKind(kind);
    token.setLocation(location);
    return token;
  }

  Preprocessor &preprocessor;
  const bool hidesAll;
  bool isInPlace = false;
};

} // namespace

void screenOpenMP(Preprocessor &preprocessor, bool hidesAll) {
  if (preprocessor.getLangOpts().OpenMP)
    preprocessor.addPPCallbacks(std::make_unique<Screen>(preprocessor, hidesAll));
}

} // namespace pragmeter
