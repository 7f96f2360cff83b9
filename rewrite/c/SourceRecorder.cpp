#include "rewrite/c/SourceRecorder.h"

#include "sites/read/Neighbours.h"
#include "sites/read/Pragmas.h"

using namespace clang;

namespace pragmeter {

TextToken SourceRecorder::place(const Token &token) const {
  const SourceManager &sources = preprocessor.getSourceManager();
  const LangOptions &language = preprocessor.getLangOpts();
  const SourceLocation location = token.getLocation();
  TextToken entry{token};
  if (!sources.isWrittenInMainFile(sources.getExpansionLoc(location)))
    return entry;
  entry.line = sources.getPresumedLineNumber(location);
  SourceLocation first = location;
  if (location.isFileID() || Lexer::isAtStartOfMacroExpansion(location, sources, language, &first))
    entry.begin = sources.getFileOffset(first);
  if (const SourceLocation after = Lexer::getLocForEndOfToken(location, 0, sources, language);
      after.isValid())
    entry.end = sources.getFileOffset(after);
  return entry;
}

TextToken SourceRecorder::placePragma(SourceLocation location, bool isLine) const {
  const SourceManager &sources = preprocessor.getSourceManager();
  Token token;
  token.startToken();
  token.setKind(tok::annot_pragma_unused);
  token.setLocation(location);
  TextToken entry = place(token);
  entry.end = TextToken::inMacro;
  entry.isDirectiveLine = isLine;

  // A _Pragma's text may be anywhere in macros; that of its first tokens is a good guess.
  const auto [file, offset] = sources.getDecomposedSpellingLoc(location);
  const StringRef buffer = sources.getBufferData(file);
  Lexer lexer(sources.getLocForStartOfFile(file), preprocessor.getLangOpts(), buffer.begin(),
              buffer.begin() + offset, buffer.end());
  lexer.LexFromRawLexer(token);
  lexer.LexFromRawLexer(token);
  const size_t start = lexer.getBufferLocation() - buffer.begin();
  size_t end = start;
  while (lexer.LexFromRawLexer(token), token.isNot(tok::eof) && !token.isAtStartOfLine()) {
    end = lexer.getBufferLocation() - buffer.begin();
    if (!isLine)
      break;
  }
  entry.pragma = pragmaWords(buffer.slice(start, end));
  if (entry.isPragma("acc") && !preprocessor.getLangOpts().OpenACC)
    entry.pragma[0].clear();
  if (isLine && entry.begin != TextToken::inMacro)
    entry.end = end;
  return entry;
}

void SourceRecorder::PragmaDirective(SourceLocation location, PragmaIntroducerKind kind) {
  // The reader comes back to a directive through a _Pragma at the same place.
  if (pragmaTokens.empty() || pragmaTokens.back().token.getLocation() != location)
    pragmaTokens.push_back(placePragma(location, kind == PIK_HashPragma));
}

void SourceRecorder::SourceRangeSkipped(SourceRange range, SourceLocation) {
  const SourceManager &sources = preprocessor.getSourceManager();
  if (!sources.isWrittenInMainFile(range.getBegin()))
    return;
  const auto [file, offset] = sources.getDecomposedLoc(range.getBegin());
  const StringRef buffer = sources.getBufferData(file);
  Lexer lexer(sources.getLocForStartOfFile(file), preprocessor.getLangOpts(), buffer.begin(),
              buffer.begin() + offset, buffer.end());
  DiagnosticsEngine &engine = preprocessor.getDiagnostics();
  const unsigned skipped = engine.getCustomDiagID(
      DiagnosticsEngine::Warning,
      "#pragma meter: left as it is, since Clang skips this branch with these flags; if your "
      "compiler takes it, give its -E output with --preprocessed=FILE.i");
  StringRef previous;
  for (Token token; lexer.LexFromRawLexer(token), token.getLocation() < range.getEnd();) {
    const StringRef word = token.is(tok::raw_identifier) ? token.getRawIdentifier() : "";
    if (std::exchange(previous, word) == "pragma" && word == "meter")
      engine.Report(token.getLocation(), skipped);
  }
}

void SourceRecorder::see(const Token &token) {
  inDirective = opensDirective(token) || (inDirective && !closesDirective(token));
  if (!inDirective && !token.isAnnotation() && token.isNot(tok::eof))
    tokens.push_back(place(token));
}

Text SourceRecorder::finish(const Pragmas &pragmas) {
  const SourceManager &sources = preprocessor.getSourceManager();
  const auto isBefore = [&](const TextToken &first, const TextToken &second) {
    return pragmas.isBefore(first.token.getLocation(), second.token.getLocation());
  };
  for (TextToken &pragma : pragmaTokens)
    if (pragma.isPragma("meter"))
      pragma.pragma.clear();
  for (const Pragma *directive : pragmas.all())
    llvm::partition_point(pragmaTokens,
                          [&](const TextToken &pragma) {
                            return pragmas.isBefore(pragma.token.getLocation(),
                                                    directive->location);
                          })[-1]
        .pragma = {"meter"};

  Text text;
  const FileID main = sources.getMainFileID();
  text.contents = sources.getBufferData(main);
  text.origins.push_back(
      {'"' + Lexer::Stringify(sources.getFileEntryRefForID(main)->getName()) + '"', ""});
  auto copied = tokens.begin();
  for (const TextToken &pragma : pragmaTokens) {
    const auto next = std::upper_bound(copied, tokens.end(), pragma, isBefore);
    text.tokens.insert(text.tokens.end(), std::exchange(copied, next), next);
    if (pragma.isPragma("meter"))
      text.directives.push_back(text.tokens.size());
    text.tokens.push_back(pragma);
  }
  text.tokens.insert(text.tokens.end(), copied, tokens.end());
  Token last;
  last.startToken();
  last.setKind(tok::eof);
  text.tokens.push_back({last});
  return text;
}

} // namespace pragmeter
