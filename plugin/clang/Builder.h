// Makes AST nodes. They bypass Sema, so inserted code can cause no diagnostic in any dialect.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>

namespace pragmeter {

class Builder {
public:
  Builder(clang::ASTContext &context, clang::SourceLocation location)
      : context(context), location(location) {}

  clang::Expr *integer(uint64_t value, clang::QualType type) const;
  clang::Expr *zero(clang::QualType type) const;
  clang::Expr *string(llvm::StringRef text) const;
  clang::Expr *list(llvm::ArrayRef<clang::Expr *> fields, clang::QualType record) const;

  clang::Expr *name(clang::ValueDecl *declaration, bool captured = false) const;
  clang::Expr *member(clang::Expr *object, clang::FieldDecl *field) const;
  clang::Expr *read(clang::Expr *place) const;
  clang::Expr *address(clang::Expr *place) const;
  clang::Expr *untyped(clang::Expr *pointer) const;
  clang::Expr *assign(clang::Expr *place, clang::Expr *value) const;
  clang::Expr *increment(clang::Expr *place) const;
  clang::Expr *call(clang::FunctionDecl *callee, llvm::ArrayRef<clang::Expr *> arguments) const;

  clang::Expr *isSet(clang::Expr *value) const;
  clang::Expr *isZero(clang::Expr *value) const;
  clang::Expr *both(clang::Expr *first, clang::Expr *second) const;
  clang::Expr *choose(clang::Expr *condition, clang::Expr *yes, clang::Expr *no) const;
  /// Destroys the temporaries of the user's expressions within.
  clang::Expr *fullExpression(clang::Expr *expression) const;

  clang::VarDecl *variable(clang::DeclContext *owner, llvm::StringRef name,
                           clang::Expr *initialiser) const;
  clang::Stmt *declare(llvm::ArrayRef<clang::Decl *> declarations) const;
  clang::Stmt *when(clang::Expr *condition, clang::Stmt *then) const;
  clang::CompoundStmt *block(llvm::ArrayRef<clang::Stmt *> statements) const;
  /// `({ statements; value; })`
  clang::Expr *after(llvm::ArrayRef<clang::Stmt *> statements, clang::Expr *value) const;
  /// An empty `asm` that reads `place`, which the optimiser must therefore have computed.
  clang::Stmt *opaqueUse(clang::Expr *place) const;

  clang::ASTContext &context;
  const clang::SourceLocation location;

private:
  clang::Expr *convert(clang::Expr *value, clang::QualType type, clang::CastKind kind) const;
  clang::Expr *binary(clang::Expr *left, clang::BinaryOperatorKind kind, clang::Expr *right,
                      clang::QualType type) const;
  clang::StringLiteral *literal(llvm::StringRef text) const;
};

} // namespace pragmeter
