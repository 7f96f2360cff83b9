#include "rewrite/c/Preprocessed.h"

#include "support/commands/LineMarker.h"

#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>

using namespace clang;

namespace pragmeter {

RealCompiler readRealCompiler(StringRef preprocessed) {
  RealCompiler real;
  std::string file;
  for (StringRef line : llvm::split(preprocessed, '\n')) {
    if (!line.starts_with("#"))
      continue;
    if (const auto marker = parseLineMarker(line)) {
      file = unquoted(marker->quotedFile);
      if (file.starts_with("<") || file.ends_with("/"))
        continue;
      real.allFiles.insert(file);
      if (!marker->isSystem())
        real.userFiles.insert(file);
    } else if (file.starts_with("<") && line.consume_front("#define ")) {
      const auto [name, value] = line.split(' ');
      if (file == "<built-in>")
        real.predefined[name.str()] = value;
      else
        real.commandLineMacros.push_back((name + "=" + value).str());
    }
  }
  return real;
}

Text tokenisePreprocessed(std::string preprocessed, const LangOptions &language,
                          IdentifierTable &identifiers) {
  Text text;
  text.contents = std::move(preprocessed);
  text.isPreprocessed = true;
  text.origins.push_back({"\"<preprocessed>\"", ""});
  const StringRef all = text.contents;
  Lexer lexer(SourceLocation(), language, all.begin(), all.begin(), all.end());

  unsigned line = 1;
  size_t counted = 0;
  Token token;
  for (lexer.LexFromRawLexer(token); token.isNot(tok::eof);) {
    const size_t end = lexer.getBufferLocation() - all.begin();
    TextToken entry{token, end - token.getLength(), end};
    line += all.slice(counted, entry.begin).count('\n');
    counted = entry.begin;
    entry.line = line;
    entry.origin = text.origins.size() - 1;

    if (token.isNot(tok::hash) || !token.isAtStartOfLine()) {
      if (token.is(tok::raw_identifier)) {
        IdentifierInfo &name = identifiers.get(token.getRawIdentifier());
        entry.token.setIdentifierInfo(&name);
        entry.token.setKind(name.getTokenID());
      }
      // Finding a lambda's body compares locations.
      entry.token.setLocation(SourceLocation::getFromRawEncoding(text.tokens.size() + 1));
      text.tokens.push_back(std::move(entry));
      lexer.LexFromRawLexer(token);
      continue;
    }

    do {
      entry.end = lexer.getBufferLocation() - all.begin();
      lexer.LexFromRawLexer(token);
    } while (token.isNot(tok::eof) && !token.isAtStartOfLine());
    StringRef directive = all.slice(entry.begin, entry.end);
    if (const auto marker = parseLineMarker(directive)) {
      const char *flags = !marker->isSystem() ? "" : marker->hasFlag('4') ? " 3 4" : " 3";
      text.origins.push_back({std::string(marker->quotedFile), flags});
      line = marker->line - 1;
    } else if (directive.consume_front("#pragma")) {
      entry.token.setKind(tok::annot_pragma_unused);
      entry.pragma = pragmaWords(directive);
      entry.isDirectiveLine = true;
      if (entry.isPragma("meter"))
        text.directives.push_back(text.tokens.size());
      text.tokens.push_back(std::move(entry));
    }
  }
  text.tokens.push_back({token});
  return text;
}

} // namespace pragmeter
