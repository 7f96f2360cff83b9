// Builds a Text of the main file from Clang's own token stream, for editing the source as written.
#pragma once

#include "rewrite/c/Text.h"

#include <clang/Lex/Preprocessor.h>

namespace pragmeter {

class Pragmas;

class SourceRecorder : public clang::PPCallbacks {
public:
  explicit SourceRecorder(clang::Preprocessor &preprocessor) : preprocessor(preprocessor) {}

  void PragmaDirective(clang::SourceLocation location, clang::PragmaIntroducerKind kind) override;
  void SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation) override;
  void see(const clang::Token &token);

  /// Its tokens refer to the preprocessor's identifiers.
  Text finish(const Pragmas &pragmas);

private:
  TextToken place(const clang::Token &token) const;
  TextToken placePragma(clang::SourceLocation location, bool isLine) const;

  clang::Preprocessor &preprocessor;
  std::vector<TextToken> tokens, pragmaTokens;
  bool inDirective = false;
};

} // namespace pragmeter
