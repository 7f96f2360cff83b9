// What the compiler knows, or may find out, without running the program.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <optional>

namespace clang {
class ASTContext;
class Decl;
class Expr;
class FunctionDecl;
class Stmt;
class VarDecl;
} // namespace clang

namespace pragmeter {

std::optional<bool> constantTruth(const clang::Expr *condition, const clang::ASTContext &context);

/// Whether the optimiser can tell a value.
enum class Known {
  Perhaps,     ///< It comes from constants, or from variables that nothing may ever write.
  ByArguments, ///< A caller's constant or an earlier test may settle it.
  Never,
};

/// Traces the values in one function back to where they come from.
class Origins {
public:
  explicit Origins(const clang::FunctionDecl &function) : function(function) {}

  Known of(const clang::Expr *value);

private:
  Known ofVariable(const clang::VarDecl *variable);
  Known ofResult(const clang::FunctionDecl *callee);
  Known trace(const clang::Decl &origin, Known meanwhile, llvm::function_ref<Known()> find);
  llvm::ArrayRef<const clang::Expr *> changesOf(const clang::VarDecl &variable);

  const clang::FunctionDecl &function;
  /// The assignments, increments and decrements of each variable.
  std::optional<llvm::DenseMap<const clang::Decl *, llvm::SmallVector<const clang::Expr *>>>
      changes;
  llvm::DenseMap<const clang::Decl *, Known> settled;
  // The state of one search. Once it has met a cycle, only its first origin's answer is final.
  llvm::DenseMap<const clang::Decl *, Known> fresh;
  llvm::DenseSet<const clang::Decl *> open;
  const clang::Decl *innermost = nullptr;
  bool metCycle = false;
};

/// Whether nothing is left of its body once constant conditions are decided.
bool doesNothing(const clang::FunctionDecl &function);
bool doesNothing(const clang::Stmt &loop, const clang::ASTContext &context);

} // namespace pragmeter
