// Finds the body of a function or lambda from its tokens alone.
#pragma once

#include <clang/Lex/Token.h>
#include <optional>

namespace pragmeter {

class TokenSequence {
public:
  virtual ~TokenSequence() = default;

  /// An eof token for any index past the end.
  virtual clang::Token operator[](size_t index) = 0;

  /// The index after the bracketed group that starts at `index`, or after that token if none does.
  size_t afterGroup(size_t index);
};

bool isWord(const clang::Token &token, llvm::StringRef word);

/// The '{' of the block, lambda or function definition that `ahead` starts with, if any.
std::optional<size_t> findBody(TokenSequence &ahead, bool cplusplus);

} // namespace pragmeter
