// What counts as a loop, and how long one is.
#pragma once

#include <cstdint>
#include <optional>

namespace clang {
class ASTContext;
class Stmt;
} // namespace clang

namespace pragmeter {

/// False for `do { } while (0)`.
bool repeats(const clang::Stmt *node);

/// Null if `statement` is no loop.
clang::Stmt *bodyOfLoop(clang::Stmt *statement);

/// The loop that `statement` is, under its attributes and OpenMP constructs; or null.
clang::Stmt *loopUnder(clang::Stmt *statement);

/// An upper bound, for a loop that counts between constants.
std::optional<uint64_t> constantTrips(const clang::Stmt *loop, const clang::ASTContext &context);

} // namespace pragmeter
