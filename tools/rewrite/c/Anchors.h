// Finds automatic sites in the text. No directive marks them, and the text may be another
// compiler's, so a site counts as found only if the tokens there are those that Clang saw.
#pragma once

#include "tools/rewrite/c/Plan.h"
#include "tools/rewrite/c/Text.h"

namespace pragmeter {

/// Clang's own tokens.
struct Parsed final : TokenSequence {
  clang::Token operator[](size_t index) override {
    return tokens[std::min(index, tokens.size() - 1)];
  }

  std::vector<clang::Token> tokens; ///< Ends with eof.
};

class Anchors {
public:
  Anchors(Text &text, Parsed &parsed, const Cues &cues, const clang::SourceManager &sources);

  /// Nothing if the site is not in the text, or in a part that cannot be edited.
  std::optional<Position> find(const Site &site);

private:
  void matchCues(const Cues &cues, const clang::SourceManager &sources);
  std::optional<Position> launchAt(size_t anchor, const Candidate &launch);
  std::optional<Position> statementAt(size_t first);

  Text &text;
  Parsed &parsed;
  llvm::DenseMap<clang::SourceLocation, size_t> inText, inParsed; ///< Where each cue is.
};

} // namespace pragmeter
