#include "sites/read/PragmaReader.h"

#include "sites/read/Carrier.h"

#include <clang/Lex/LiteralSupport.h>
#include <clang/Lex/Pragma.h>

using namespace clang;

namespace pragmeter {
namespace {

Word toWord(Preprocessor &preprocessor, const Token &token) {
  if (token.isOneOf(tok::string_literal, tok::utf8_string_literal) && !token.hasUDSuffix())
    return {Word::Kind::String, StringLiteralParser(token, preprocessor).GetString().str()};
  const Word::Kind kind = token.is(tok::l_paren)      ? Word::Kind::Open
                          : token.is(tok::r_paren)    ? Word::Kind::Close
                          : token.is(tok::comma)      ? Word::Kind::Comma
                          : token.getIdentifierInfo() ? Word::Kind::Identifier
                                                      : Word::Kind::Other;
  return {kind, preprocessor.getSpelling(token)};
}

class Reader : public PragmaHandler {
public:
  Reader(Pragmas &pragmas, bool isPreprocessed)
      : pragmas(pragmas), isPreprocessed(isPreprocessed) {}

  void HandlePragma(Preprocessor &preprocessor, PragmaIntroducer introducer, Token &verb) override {
    const Tokens tokens = readDirective(preprocessor, verb);
    if (Pragma *pragma = std::exchange(awaitingCarrier, nullptr))
      injectCarrier(preprocessor, pragmas, *pragma, std::exchange(expressions, {}), preceding);
    else
      read(preprocessor, tokens, introducer.Loc);
  }

  void see(const Token &token) {
    preceding.see(token);
    if (!unfinished.empty())
      llvm::erase_if(unfinished, [&](auto &entry) { return endsHead(entry, token); });
  }

private:
  struct Unfinished {
    Pragma *pragma;
    Following following;
  };

  bool endsHead(Unfinished &entry, const Token &token) const {
    // Looking ahead for one pragma's carrier reads later pragmas early.
    if (token.getLocation().isInvalid() ||
        !pragmas.isBefore(entry.pragma->location, token.getLocation()) ||
        entry.following.see(token))
      return false;
    entry.pragma->headEnd = token.getLocation();
    if (entry.pragma->verb == Verb::Region || entry.pragma->verb == Verb::Ignore)
      entry.pragma->lambda = entry.following.lambda();
    return true;
  }

  void read(Preprocessor &preprocessor, const Tokens &tokens, SourceLocation start) {
    std::vector<Word> words;
    for (const Token &token : tokens)
      words.push_back(toWord(preprocessor, token));
    const auto parsed = parseDirective(words);
    if (const auto *error = std::get_if<DirectiveError>(&parsed)) {
      pragmas.error(tokens.empty() ? start
                                   : tokens[std::min(error->word, tokens.size() - 1)].getLocation(),
                    error->message);
      pragmas.hasMalformed = true;
      return;
    }

    const auto &directive = std::get<Directive>(parsed);
    Pragma &pragma = pragmas.add({.verb = directive.verb,
                                  .name = directive.name,
                                  .flags = siteFlags(directive),
                                  .location = tokens[0].getLocation()});
    unfinished.push_back({&pragma, Following(preprocessor.getLangOpts().CPlusPlus)});

    const auto carry = [&](const std::optional<WordRange> &range, std::string &text) {
      if (!range)
        return false;
      expressions.emplace_back(tokens.begin() + range->first, tokens.begin() + range->last);
      for (const Token &token : expressions.back())
        text.append(text.empty() ? "" : " ").append(preprocessor.getSpelling(token));
      return true;
    };
    carry(directive.flops, pragma.flopsText);
    carry(directive.bytes, pragma.bytesText);
    const auto &skip = directive.skip;
    if (skip && (skip->last - skip->first > 1 ||
                 StringRef(words[skip->first].text).getAsInteger(0, pragma.skip)))
      pragma.carriesSkip = carry(skip, pragma.skipText);
    if (!pragma.hasCarrier())
      return;

    silenceCarrier(preprocessor.getDiagnostics(), pragma, tokens[1].getLocation());
    // Placing the carrier means lexing ahead, perhaps past the end of the file, which would free
    // the lexer that called us. So come back through _Pragma once it has returned. Preprocessed
    // input has no _Pragma, but is one file, in which a block's end can be looked for.
    if (isPreprocessed) {
      const auto [file, offset] = pragmas.sources.getDecomposedExpansionLoc(start);
      const std::vector<Tokens> carried = std::exchange(expressions, {});
      if (pragmas.sources.getBufferData(file).drop_front(offset).contains('}'))
        injectCarrier(preprocessor, pragmas, pragma, carried, preceding);
      return;
    }
    awaitingCarrier = &pragma;
    pushTokens(preprocessor, pragmaOperator(preprocessor, "meter", start), /*expandMacros=*/true);
  }

  Pragmas &pragmas;
  const bool isPreprocessed;
  Preceding preceding;
  std::vector<Unfinished> unfinished;
  Pragma *awaitingCarrier = nullptr;
  std::vector<Tokens> expressions;
};

} // namespace

void readPragmasInto(Pragmas &pragmas, SiteTokens &siteTokens, Preprocessor &preprocessor,
                     bool isPreprocessed, TokenObserver observer) {
  auto *reader = new Reader(pragmas, isPreprocessed); // The preprocessor owns its handlers.
  preprocessor.AddPragmaHandler("meter", reader);
  preprocessor.setTokenWatcher(
      [reader, &siteTokens, observer = std::move(observer)](const Token &token) {
        reader->see(token);
        siteTokens.see(token);
        if (observer)
          observer(token);
      });
}

} // namespace pragmeter
