// Optimisers move a computation without side effects down to its first use, which may lie after
// the region. Using each result once before the stop holds it in place. Loops never move, and a
// needless use of their variables could keep them from vectorising, so those are left alone.
#include "sites/bind/Steps.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtOpenACC.h>
#include <clang/AST/StmtOpenMP.h>
#include <llvm/ADT/MapVector.h>

using namespace clang;

namespace pragmeter {
namespace {

constexpr int64_t largestResultBytes = 64;

bool hasCall(Stmt *statement) {
  bool found = false;
  walk(statement, [&](Stmt *part) { return !(found |= isa<CallExpr>(part)); });
  return found;
}

bool canLiveInRegisters(const VarDecl &variable) {
  const ASTContext &context = variable.getASTContext();
  const QualType type = variable.getType();
  return !variable.isInvalidDecl() && !type->isDependentType() && variable.hasLocalStorage() &&
         variable.getIdentifier() && !variable.isConstexpr() && !variable.isImplicit() &&
         !type.isVolatileQualified() &&
         (type->isArithmeticType() || type->isPointerType() || type->isRecordType()) &&
         !type->isVariablyModifiedType() && type.isTriviallyCopyableType(context) &&
         context.getTypeSizeInChars(type).getQuantity() <= largestResultBytes;
}

/// The variable that `target` is, is a member of, or is the address of.
DeclRefExpr *variableIn(Expr *target) {
  for (target = target->IgnoreParens();; target = target->IgnoreParens()) {
    auto *member = dyn_cast<MemberExpr>(target);
    auto *unary = dyn_cast<UnaryOperator>(target);
    if (member && !member->isArrow())
      target = member->getBase();
    else if (unary && unary->getOpcode() == UO_AddrOf)
      target = unary->getSubExpr();
    else
      return dyn_cast<DeclRefExpr>(target);
  }
}

class Writes {
public:
  struct Use {
    bool captured = false;
    bool fromCall = false;
    bool inLoop = false;
    bool sometimesInLoop = false;
    bool outOfScope = false;
  };
  struct Nesting {
    bool inLoop = false;
    bool conditional = false;
  };

  void visit(Stmt *node, Nesting nesting, bool outlivesRegion) {
    if (isa<OMPExecutableDirective, OpenACCConstructStmt, LambdaExpr, UnaryExprOrTypeTraitExpr>(
            node))
      return;
    if (auto *declarations = dyn_cast<DeclStmt>(node)) {
      for (Decl *declaration : declarations->decls())
        if (auto *variable = dyn_cast<VarDecl>(declaration))
          declare(*variable, outlivesRegion);
    } else if (auto *binary = dyn_cast<BinaryOperator>(node); binary && binary->isAssignmentOp()) {
      write(binary->getLHS(), hasCall(binary->getRHS()), nesting);
    } else if (auto *step = dyn_cast<UnaryOperator>(node); step && step->isIncrementDecrementOp()) {
      write(step->getSubExpr(), false, nesting);
    } else if (auto *call = dyn_cast<CallExpr>(node)) {
      // An argument that is only read has a conversion around it.
      for (Expr *argument : call->arguments())
        write(argument, true, {nesting.inLoop, true});
    } else if (auto *exit = dyn_cast<ReturnStmt>(node)) {
      const Expr *value = exit->getRetValue();
      if (value && !value->containsErrors() && value->isPRValue() &&
          value->getType()->isArithmeticType() &&
          (hasCall(exit) || (onlyComputes && value->getType()->isFloatingType())))
        returns.push_back(exit);
    } else if (auto *handler = dyn_cast<CXXCatchStmt>(node);
               handler && handler->getExceptionDecl()) {
      declare(*handler->getExceptionDecl(), false);
    }
    nesting.conditional |= nesting.inLoop && isa<IfStmt, SwitchStmt, ConditionalOperator>(node);
    nesting.inLoop |= isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(node);
    forEachChild(node, [&](Stmt *child) { visit(child, nesting, false); });
  }

  /// The region is a function that calls nothing, so all of it may move down to a return.
  bool onlyComputes = false;
  llvm::MapVector<VarDecl *, Use> uses;
  std::vector<ReturnStmt *> returns;

private:
  void declare(VarDecl &variable, bool outlivesRegion) {
    if (!outlivesRegion)
      uses[&variable].outOfScope = true;
    else if (variable.hasInit())
      uses[&variable].fromCall = hasCall(variable.getInit());
  }

  void write(Expr *target, bool fromCall, Nesting nesting) {
    DeclRefExpr *reference = variableIn(target);
    auto *variable = reference ? dyn_cast<VarDecl>(reference->getDecl()) : nullptr;
    if (!variable || reference->isNonOdrUse())
      return;
    Use &use = uses[variable];
    use.captured = reference->refersToEnclosingVariableOrCapture();
    use.fromCall |= fromCall;
    use.inLoop |= nesting.inLoop;
    use.sometimesInLoop |= nesting.inLoop && nesting.conditional;
  }
};

} // namespace

void findResults(Site &site, const FunctionScope &scope) {
  Writes writes;
  writes.onlyComputes = site.shape == Site::Shape::Body && !hasCall(site.statements[0]);
  // A launch or an offload is a call, which stays where it is.
  if (scope.function.isDependentContext() || (site.pragma->automatic && !writes.onlyComputes))
    return;
  for (Stmt *statement : site.statements)
    if (!labelled(statement))
      writes.visit(statement, {}, site.declares);
  site.returns = std::move(writes.returns);
  if (site.shape == Site::Shape::Body)
    return;
  for (const auto &[variable, use] : writes.uses)
    if (!use.outOfScope && (!use.inLoop || (use.fromCall && !use.sometimesInLoop)) &&
        canLiveInRegisters(*variable))
      site.results.push_back({variable, use.captured});
}

} // namespace pragmeter
