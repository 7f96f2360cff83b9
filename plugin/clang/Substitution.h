// Replaces statements in a function body.
#pragma once

#include <clang/AST/Stmt.h>

namespace pragmeter {

/// Passes each child of `parent` through `replace`, and returns the parent that holds the results.
/// That is a copy where Clang may share the node between a template and its instances.
clang::Stmt *replaceChildren(clang::ASTContext &context, clang::Stmt *parent,
                             llvm::function_ref<clang::Stmt *(clang::Stmt *)> replace);

clang::CompoundStmt *withStatements(clang::ASTContext &context, const clang::CompoundStmt &block,
                                    llvm::ArrayRef<clang::Stmt *> statements);

} // namespace pragmeter
