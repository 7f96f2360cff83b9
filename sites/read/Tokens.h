// Small preprocessor jobs that reading, reprinting and carrying pragmas share.
#pragma once

#include <clang/Lex/Preprocessor.h>
#include <vector>

namespace pragmeter {

using Tokens = std::vector<clang::Token>;

/// Reads from `verb` to the end of the directive. Only what is in parentheses is macro-expanded,
/// so a macro called `bytes` or `end` does no harm.
Tokens readDirective(clang::Preprocessor &preprocessor, const clang::Token &verb);

/// Lexes `text`, which has no string in it, into tokens that all appear at `location`.
void appendTokens(Tokens &tokens, clang::Preprocessor &preprocessor, llvm::StringRef text,
                  clang::SourceLocation location);

/// `_Pragma("text")`.
Tokens pragmaOperator(clang::Preprocessor &preprocessor, llvm::StringRef text,
                      clang::SourceLocation location);

/// Makes `tokens` the next ones that the preprocessor returns.
void pushTokens(clang::Preprocessor &preprocessor, const Tokens &tokens, bool expandMacros);

} // namespace pragmeter
