#include "plugin/clang/Substitution.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>

using namespace clang;

namespace pragmeter {
namespace {

/// Instantiation rebuilds every other kind that can hold a statement.
Stmt *unshared(ASTContext &context, Stmt *node) {
  if (auto *block = dyn_cast<CompoundStmt>(node))
    return withStatements(context, *block, {block->body_begin(), block->body_end()});
  if (auto *old = dyn_cast<IfStmt>(node))
    return IfStmt::Create(context, old->getIfLoc(), old->getStatementKind(), old->getInit(),
                          old->getConditionVariable(), old->getCond(), old->getLParenLoc(),
                          old->getRParenLoc(), old->getThen(), old->getElseLoc(), old->getElse());
  if (auto *old = dyn_cast<ForStmt>(node))
    return new (context)
        ForStmt(context, old->getInit(), old->getCond(), old->getConditionVariable(), old->getInc(),
                old->getBody(), old->getForLoc(), old->getLParenLoc(), old->getRParenLoc());
  if (auto *old = dyn_cast<WhileStmt>(node))
    return WhileStmt::Create(context, old->getConditionVariable(), old->getCond(), old->getBody(),
                             old->getWhileLoc(), old->getLParenLoc(), old->getRParenLoc());
  if (auto *old = dyn_cast<DoStmt>(node))
    return new (context) DoStmt(old->getBody(), old->getCond(), old->getDoLoc(), old->getWhileLoc(),
                                old->getRParenLoc());
  if (auto *old = dyn_cast<AttributedStmt>(node))
    return AttributedStmt::Create(context, old->getAttrLoc(), old->getAttrs(), old->getSubStmt());
  if (auto *old = dyn_cast<CXXCatchStmt>(node))
    return new (context)
        CXXCatchStmt(old->getCatchLoc(), old->getExceptionDecl(), old->getHandlerBlock());
  if (auto *old = dyn_cast<CXXTryStmt>(node)) {
    const SmallVector<Stmt *> handlers(llvm::drop_begin(old->children()));
    return CXXTryStmt::Create(context, old->getTryLoc(), old->getTryBlock(), handlers);
  }
  return node;
}

} // namespace

Stmt *replaceChildren(ASTContext &context, Stmt *parent,
                      llvm::function_ref<Stmt *(Stmt *)> replace) {
  if (isa<LambdaExpr>(parent))
    return parent;
  if (auto *captured = dyn_cast<CapturedStmt>(parent)) {
    // The statement has no setter. It is stored after the captures, and again in the declaration.
    Stmt *&stored = *reinterpret_cast<Stmt **>(captured->capture_init_end());
    stored = replace(captured->getCapturedStmt());
    captured->getCapturedDecl()->setBody(stored);
    return parent;
  }

  SmallVector<Stmt *> children;
  for (Stmt *child : parent->children())
    children.push_back(child ? replace(child) : nullptr);
  if (llvm::equal(children, parent->children()))
    return parent;
  parent = unshared(context, parent);
  llvm::copy(children, parent->child_begin());
  return parent;
}

CompoundStmt *withStatements(ASTContext &context, const CompoundStmt &block,
                             ArrayRef<Stmt *> statements) {
  return CompoundStmt::Create(context, statements, block.getStoredFPFeaturesOrDefault(),
                              block.getLBracLoc(), block.getRBracLoc());
}

} // namespace pragmeter
