// The statement structure of one function body, without the functions nested in it.
#pragma once

#include "sites/read/Pragmas.h"

#include <clang/AST/Stmt.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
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

  /// Nodes are numbered from 1, parents first. These are the numbers of one and of all below it.
  struct Span {
    unsigned first = 0, end = 0;

    bool contains(unsigned number) const { return first <= number && number < end; }
  };

  Outline(clang::Stmt *body, const Pragmas &pragmas);

  /// The first place after `pragma`, or null if other code comes in between.
  const Place *placeAfter(const Pragma &pragma) const;

  /// The items of a block from `first` up to `next`, where null stands for its end.
  std::vector<clang::Stmt *> items(clang::Stmt *first, const clang::Stmt *next) const;
  /// Null for the last of its block.
  clang::Stmt *nextItem(const clang::Stmt *item) const { return nodes.lookup(item).nextItem; }

  clang::Stmt *parent(const clang::Stmt *node) const { return nodes.lookup(node).parent; }
  /// The innermost OpenMP or OpenACC construct, or `({ })`, that `node` is a part of.
  clang::Stmt *constructAround(const clang::Stmt *node) const {
    return nodes.lookup(node).construct;
  }
  /// Empty for a part of a carrier.
  Span span(const clang::Stmt *node) const { return nodes.lookup(node).span; }
  /// Whether `node` stands where the grammar has a statement.
  bool isStatement(const clang::Stmt *node) const;
  bool encloses(const clang::Stmt *outer, const clang::Stmt *inner) const;
  clang::Stmt *carrier(const Pragma &pragma) const { return carriers.lookup(&pragma); }
  bool isInNestedFunction(const Pragma &pragma) const;

  clang::Stmt *const body;

private:
  struct Node {
    clang::Stmt *parent = nullptr, *construct = nullptr, *nextItem = nullptr;
    Span span;
  };

  void visit(clang::Stmt *node, clang::Stmt *outer, bool isStatement, clang::CompoundStmt *block);
  void add(Place place);
  void addNestedFunction(clang::SourceRange range);
  void linkItems();

  const Pragmas &pragmas;
  llvm::DenseMap<const Pragma *, clang::Stmt *> carriers;
  llvm::DenseMap<const clang::Stmt *, Node> nodes;
  unsigned nextNumber = 1;
  std::vector<Place> places;
  llvm::DenseSet<const Pragma *> inNestedFunctions;
};

} // namespace pragmeter
