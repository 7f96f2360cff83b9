#include "sites/bind/Folding.h"

#include "sites/bind/Loops.h"
#include "sites/bind/Outline.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>

using namespace clang;

namespace pragmeter {
namespace {

bool names(const Expr *target, const VarDecl *variable) {
  const auto *name = dyn_cast<DeclRefExpr>(target->IgnoreParens());
  return name && name->getDecl() == variable;
}

class Origins {
public:
  explicit Origins(const FunctionDecl &function) : function(function) {}

  Known of(const Expr *value) {
    if (!value || constantTruth(value, function.getASTContext()).has_value())
      return Known::Perhaps;
    value = value->IgnoreParenCasts();
    if (value->getType().isVolatileQualified())
      return Known::Never;
    if (const auto *name = dyn_cast<DeclRefExpr>(value))
      return ofVariable(dyn_cast<VarDecl>(name->getDecl()));
    if (const auto *call = dyn_cast<CallExpr>(value); call && !call->getBuiltinCallee())
      return ofResult(call->getDirectCallee());
    // One side can settle these: `verbose && level > 2`, `flags & TRACING`.
    if (const auto *both = dyn_cast<BinaryOperator>(value)) {
      if (both->isLogicalOp())
        return std::min(of(both->getLHS()), of(both->getRHS()));
      if ((both->getOpcode() == BO_And || both->getOpcode() == BO_Mul) &&
          (isZero(both->getLHS()) || isZero(both->getRHS())))
        return Known::Perhaps;
    }
    Known known = Known::Perhaps;
    for (const Stmt *part : value->children())
      known = std::max(known, of(dyn_cast_or_null<Expr>(part)));
    const auto *member = dyn_cast<MemberExpr>(value);
    const auto *unary = dyn_cast<UnaryOperator>(value);
    const bool loads = isa<ArraySubscriptExpr>(value) || (member && member->isArrow()) ||
                       (unary && unary->getOpcode() == UO_Deref);
    return isa<CXXThisExpr>(value) || (loads && known != Known::Perhaps) ? Known::Never : known;
  }

private:
  bool isZero(const Expr *value) const {
    return constantTruth(value, function.getASTContext()) == false;
  }

  Known ofVariable(const VarDecl *variable) {
    if (!variable)
      return Known::Perhaps;
    if (!variable->hasLocalStorage())
      return variable->isExternallyVisible() && !variable->isStaticLocal() &&
                     !variable->getType().isConstQualified()
                 ? Known::Never
                 : Known::Perhaps;
    if (isa<ParmVarDecl>(variable))
      return variable->getType()->isReferenceType() ? Known::Never : Known::ByArguments;
    if (const auto [entry, isNew] = seen.try_emplace(variable, Known::Perhaps); !isNew)
      return entry->second;
    Known known = of(variable->getInit());
    walk(function.getBody(), [&](Stmt *node) {
      if (const auto *change = dyn_cast<BinaryOperator>(node);
          change && change->isAssignmentOp() && names(change->getLHS(), variable))
        known = std::max(known, of(change->getRHS()));
      if (const auto *step = dyn_cast<UnaryOperator>(node);
          step && step->isIncrementDecrementOp() && names(step->getSubExpr(), variable))
        known = Known::Never;
      return known != Known::Never;
    });
    return seen[variable] = known;
  }

  /// As of `bool tracing(void) { return false; }`.
  Known ofResult(const FunctionDecl *callee) {
    const auto *body = dyn_cast_or_null<CompoundStmt>(callee ? callee->getBody() : nullptr);
    if (!body)
      return callee && (callee->isInlined() || !callee->isExternallyVisible()) ? Known::ByArguments
                                                                               : Known::Never;
    const auto *exit = dyn_cast_or_null<ReturnStmt>(body->body_front());
    if (!exit)
      return Known::Never;
    if (const auto [entry, isNew] = seen.try_emplace(callee, Known::Never); !isNew)
      return entry->second;
    const Known known = of(exit->getRetValue());
    return seen[callee] = known;
  }

  const FunctionDecl &function;
  llvm::DenseMap<const Decl *, Known> seen;
};

enum class Course { GoesOn, Returns, Acts };

/// Its header only steps a local up or down to a bound, so it needs no running to tell the end.
bool onlyCounts(const ForStmt &loop, const ASTContext &context) {
  const auto *test = dyn_cast_or_null<BinaryOperator>(loop.getCond());
  const auto *step = dyn_cast_or_null<UnaryOperator>(loop.getInc());
  const auto *name = step ? dyn_cast<DeclRefExpr>(step->getSubExpr()) : nullptr;
  const auto *counter = name ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
  return test && counter && counter->hasLocalStorage() && step->isIncrementDecrementOp() &&
         test->isComparisonOp() && names(test->getLHS()->IgnoreImpCasts(), counter) &&
         !test->isInstantiationDependent() && !test->HasSideEffects(context);
}

Course courseOf(const Stmt *node, const ASTContext &context) {
  if (!node || isa<NullStmt>(node))
    return Course::GoesOn;
  if (const auto *value = dyn_cast<Expr>(node))
    return value->isInstantiationDependent() || value->HasSideEffects(context) ? Course::Acts
                                                                               : Course::GoesOn;
  if (const auto *exit = dyn_cast<ReturnStmt>(node))
    return exit->getRetValue() ? Course::Acts : Course::Returns;
  if (const auto *choice = dyn_cast<IfStmt>(node)) {
    const std::optional<bool> truth = constantTruth(choice->getCond(), context);
    return !truth || choice->getInit() || courseOf(choice->getCond(), context) == Course::Acts
               ? Course::Acts
               : courseOf(*truth ? choice->getThen() : choice->getElse(), context);
  }
  if (const auto *loop = dyn_cast<WhileStmt>(node))
    return constantTruth(loop->getCond(), context) == false ? courseOf(loop->getCond(), context)
                                                            : Course::Acts;
  if (const auto *loop = dyn_cast<ForStmt>(node)) {
    const auto *first = dyn_cast_or_null<BinaryOperator>(loop->getInit());
    const Stmt *start =
        first && first->getOpcode() == BO_Assign ? first->getRHS() : loop->getInit();
    const bool isIdle = onlyCounts(*loop, context) && courseOf(start, context) == Course::GoesOn &&
                        (constantTrips(loop, context) == 0u ||
                         courseOf(loop->getBody(), context) == Course::GoesOn);
    return isIdle ? Course::GoesOn : Course::Acts;
  }
  if (const auto *declarations = dyn_cast<DeclStmt>(node)) {
    for (const Decl *declaration : declarations->decls())
      if (const auto *variable = dyn_cast<VarDecl>(declaration);
          variable && variable->getType().isDestructedType())
        return Course::Acts;
  } else if (!isa<CompoundStmt, DoStmt>(node) || repeats(node)) {
    return Course::Acts;
  }
  for (const Stmt *part : node->children())
    if (const Course course = courseOf(part, context); course != Course::GoesOn)
      return course;
  return Course::GoesOn;
}

} // namespace

std::optional<bool> constantTruth(const Expr *condition, const ASTContext &context) {
  bool truth = false;
  if (condition && !condition->isValueDependent() && !condition->getType().isNull() &&
      condition->getType()->isScalarType() && condition->EvaluateAsBooleanCondition(truth, context))
    return truth;
  return std::nullopt;
}

Known howKnown(const Expr *value, const FunctionDecl &function) {
  return Origins(function).of(value);
}

bool doesNothing(const Stmt &loop, const ASTContext &context) {
  return courseOf(&loop, context) == Course::GoesOn;
}

bool doesNothing(const FunctionDecl &function) {
  return !isa<CXXConstructorDecl, CXXDestructorDecl>(function) &&
         courseOf(function.getBody(), function.getASTContext()) != Course::Acts;
}

} // namespace pragmeter
