#pragma once

#include "sites/read/Heads.h"
#include "sites/read/SiteTokens.h"

#include <vector>

namespace pragmeter {

/// Clang's own tokens, as far as it has read.
struct Parsed final : TokenSequence {
  clang::Token operator[](size_t index) override {
    if (index < tokens.size())
      return tokens[index];
    clang::Token end;
    end.startToken();
    end.setKind(clang::tok::eof);
    return end;
  }

  /// Knows only the tokens that start a body or mark a launch.
  std::optional<size_t> indexOf(clang::SourceLocation location) {
    for (; indexed < tokens.size(); ++indexed)
      if (const clang::Token &token = tokens[indexed];
          token.isOneOf(clang::tok::l_brace, clang::tok::kw_try) || isLaunchToken(token))
        indices[token.getLocation()] = indexed;
    const auto found = indices.find(location);
    return found == indices.end() ? std::nullopt : std::optional(found->second);
  }

  std::vector<clang::Token> tokens;

private:
  llvm::DenseMap<clang::SourceLocation, size_t> indices;
  size_t indexed = 0;
};

} // namespace pragmeter
