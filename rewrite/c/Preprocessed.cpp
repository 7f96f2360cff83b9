#include "rewrite/c/Preprocessed.h"

#include "support/commands/LineMarker.h"

#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>

using namespace clang;

namespace pragmeter {

namespace {

/// Follows the output line by line, and notes which lines of the user's files it comes from.
class Trail {
public:
  explicit Trail(RealCompiler &real) : real(real) {}

  void see(const LineMarker &marker, const std::string &file) {
    const bool returns = marker.hasFlag('2') && open.size() > 1;
    if (returns)
      open.pop_back();
    if (open.empty() || marker.hasFlag('1'))
      open.push_back({file, marker.isSystem(), marker.isSystem() ? 0 : enter(file)});
    isInOpenFile = open.back().file == file && !open.back().isSystem;
    line = marker.line;
    if (returns)
      note(line - 1); // The #include.
  }

  void see(StringRef text) {
    if (!text.trim().empty())
      note(line);
    if (!isInOpenFile && text.consume_front("#pragma"))
      real.hasSystemDirective |= text.ltrim().starts_with("meter");
    ++line;
  }

private:
  struct Open {
    std::string file;
    bool isSystem;
    size_t inclusion;
  };

  size_t enter(const std::string &file) {
    std::vector<Inclusion> &inclusions = real.inclusions[file];
    inclusions.emplace_back();
    return inclusions.size() - 1;
  }

  void note(unsigned number) {
    if (isInOpenFile)
      real.inclusions[open.back().file][open.back().inclusion].insert(number);
  }

  RealCompiler &real;
  std::vector<Open> open;
  bool isInOpenFile = false;
  unsigned line = 0;
};

} // namespace

RealCompiler readRealCompiler(StringRef preprocessed) {
  RealCompiler real;
  Trail trail(real);
  std::string file;
  for (StringRef line : llvm::split(preprocessed, '\n')) {
    const auto marker = parseLineMarker(line);
    if (!marker)
      trail.see(line);
    if (marker) {
      file = unquoted(marker->quotedFile);
      trail.see(*marker, file);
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
  // Room that stays unused costs nothing, but each move to a larger array touches fresh pages.
  text.tokens.reserve(all.size() / 4);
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
      if (entry.isPragma("acc") && !language.OpenACC)
        entry.pragma[0].clear();
      if (entry.isPragma("meter"))
        text.directives.push_back(text.tokens.size());
      text.tokens.push_back(std::move(entry));
    }
  }
  text.tokens.push_back({token});
  return text;
}

} // namespace pragmeter
