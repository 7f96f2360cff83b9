// The statement structure of one function body, without the functions nested in it.
#pragma once

#include "sites/read/Pragmas.h"

#include <clang/AST/Stmt.h>
#include <llvm/ADT/DenseMap.h>
#include <vector>

namespace pragmeter {

/// Calls `visit` on each direct part of `statement` that runs in the same function as written.
void forEachChild(clang::Stmt *statement, llvm::function_ref<void(clang::Stmt *)> visit);

/// The same for `statement` and all below it, parents first; `visit` returns whether to go deeper.
void walk(clang::Stmt *statement, llvm::function_ref<bool(clang::Stmt *)> visit);

/// The statement after a `case`, `default` or named label; null for any other statement.
clang::Stmt *labelled(clang::Stmt *statement);

class Outline {
public:
  /// A place where a statement starts, or where a block ends.
  struct Place {
    clang::SourceLocation location;
    clang::Stmt *statement = nullptr;     ///< Null at the end of a block.
    clang::CompoundStmt *block = nullptr; ///< The block that this is an item of, if any.
  };

  Outline(clang::Stmt *body, const Pragmas &pragmas);

  /// The first place after `pragma`, or null if other code comes in between.
  const Place *placeAfter(const Pragma &pragma) const;

  /// The items of `block` from `first` up to `next`, where null stands for its end.
  std::vector<clang::Stmt *> items(const clang::CompoundStmt *block, const clang::Stmt *first,
                                   const clang::Stmt *next) const;

  clang::Stmt *parent(const clang::Stmt *statement) const { return parents.lookup(statement); }
  /// Whether `node` stands where the grammar has a statement.
  bool isStatement(const clang::Stmt *node) const;
  bool encloses(const clang::Stmt *outer, const clang::Stmt *inner) const;
  clang::Stmt *carrier(const Pragma &pragma) const { return carriers.lookup(&pragma); }
  bool isInNestedFunction(const Pragma &pragma) const;

  clang::Stmt *const body;

private:
  void visit(clang::Stmt *node, bool isStatement, clang::CompoundStmt *block);
  void add(Place place);
  const Pragma *carriedBy(const clang::Stmt *statement) const;

  const Pragmas &pragmas;
  llvm::DenseMap<clang::SourceLocation, const Pragma *> withCarrier;
  llvm::DenseMap<const Pragma *, clang::Stmt *> carriers;
  llvm::DenseMap<const clang::Stmt *, clang::Stmt *> parents;
  std::vector<Place> places;
  std::vector<clang::SourceRange> nestedFunctions;
};

} // namespace pragmeter
