// What the compiler knows, or may find out, without running the program.
#pragma once

#include <optional>

namespace clang {
class ASTContext;
class Expr;
class FunctionDecl;
class Stmt;
} // namespace clang

namespace pragmeter {

std::optional<bool> constantTruth(const clang::Expr *condition, const clang::ASTContext &context);

/// Whether the optimiser can tell a value.
enum class Known {
  Perhaps,     ///< It comes from constants, or from variables that nothing may ever write.
  ByArguments, ///< A caller's constant or an earlier test may settle it.
  Never,
};

Known howKnown(const clang::Expr *value, const clang::FunctionDecl &function);

/// Whether nothing is left of its body once constant conditions are decided.
bool doesNothing(const clang::FunctionDecl &function);
bool doesNothing(const clang::Stmt &loop, const clang::ASTContext &context);

} // namespace pragmeter
