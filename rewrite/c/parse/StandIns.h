// Nodes that take the place of what Clang could not read. They have only what finding sites asks of
// them, and are never compiled.
#pragma once

#include "sites/read/Neighbours.h"

#include <clang/AST/Decl.h>

namespace pragmeter {

/// The tokens of an OpenMP or OpenACC directive, with the two that enclose them.
class ParallelDirective {
public:
  explicit ParallelDirective(llvm::ArrayRef<clang::Token> tokens);

  bool says(llvm::StringRef word) const { return llvm::is_contained(reader.words(), word); }
  bool takesStatement() const;
  bool takesLoop() const { return reader.expects() == Preceding::Expects::Loop; }
  /// The token after `clause(`, or null.
  const clang::Token *argumentOf(llvm::StringRef clause) const;

  const llvm::ArrayRef<clang::Token> tokens;

private:
  Preceding reader;
};

class StandIns {
public:
  explicit StandIns(clang::FunctionDecl &function)
      : function(function), context(function.getASTContext()) {}

  clang::Expr *expression(clang::SourceRange range, llvm::ArrayRef<clang::Expr *> parts) const;
  clang::Expr *zero(clang::SourceLocation location) const;
  clang::Expr *call(clang::FunctionDecl &callee, clang::SourceLocation name,
                    clang::Expr *arguments) const;
  /// `({ statement })`.
  clang::Expr *holding(clang::Stmt *statement) const;

  /// A declaration, since it may be one, whose scope a region must not end.
  clang::Stmt *statement(clang::Expr *value) const;
  /// Keeps the directives in `range` from being taken for this function's.
  clang::Stmt *otherFunction(clang::SourceLocation start, clang::SourceRange range) const;
  clang::FunctionDecl *nestedFunction(clang::SourceLocation start, const clang::Token &name) const;

  /// `body` is null if the directive takes none.
  clang::Stmt *construct(const ParallelDirective &directive, clang::Stmt *body, bool cancels) const;
  /// One that may be any: a loop under it is measured whole, with no count.
  clang::Stmt *unknownConstruct(clang::SourceRange range, clang::Stmt *body) const;

private:
  clang::Stmt *openMP(const ParallelDirective &directive, clang::Stmt *body, bool cancels) const;
  clang::Stmt *openMPLoop(const ParallelDirective &directive, clang::Stmt *body,
                          bool cancels) const;
  clang::Stmt *openACC(const ParallelDirective &directive, clang::Stmt *body) const;

  clang::FunctionDecl &function;
  clang::ASTContext &context;
};

} // namespace pragmeter
