#pragma once

#include "sites/read/Heads.h"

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

  std::vector<clang::Token> tokens;
};

} // namespace pragmeter
