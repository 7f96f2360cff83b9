// Guesses what the optimiser will inline or unroll. A region there would cost most, and would keep
// the loop around it from vectorising.
#pragma once

namespace clang {
class ASTContext;
class FunctionDecl;
class Stmt;
} // namespace clang

namespace pragmeter {

bool mayBeInlined(const clang::FunctionDecl &function);

/// Whether inlining and unrolling can leave it with no call and no loop.
bool becomesStraightLine(clang::Stmt *code, const clang::ASTContext &context);

/// Whether it has no long loop, and is small enough to be inlined.
bool isLikelyInlined(const clang::FunctionDecl &function);

/// Whether it gives a value that a caller's loop may want for each element: its own loops are then
/// likely to be short, or it is hoisted out.
bool isElementFunction(const clang::FunctionDecl &function);

/// C's `inline` with no `extern`. The program may link only because every call is inlined.
bool existsOnlyInline(const clang::FunctionDecl &function);

/// Whether its last step is a floating-point multiplication.
bool returnsProduct(const clang::FunctionDecl &function);

} // namespace pragmeter
