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

bool isZero(const Expr *value, const ASTContext &context) {
  return constantTruth(value, context) == false;
}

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

Known Origins::of(const Expr *value) {
  const ASTContext &context = function.getASTContext();
  if (!value || constantTruth(value, context).has_value())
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
        (isZero(both->getLHS(), context) || isZero(both->getRHS(), context)))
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

/// `meanwhile` is the answer if the search comes back to `origin`.
Known Origins::trace(const Decl &origin, Known meanwhile, llvm::function_ref<Known()> find) {
  if (const auto known = settled.find(&origin); known != settled.end())
    return known->second;
  if (const auto [entry, isNew] = fresh.try_emplace(&origin, meanwhile); !isNew) {
    metCycle |= &origin != innermost && open.contains(&origin);
    return entry->second;
  }
  open.insert(&origin);
  const Decl *outer = std::exchange(innermost, &origin);
  const Known known = find();
  innermost = outer;
  open.erase(&origin);
  fresh[&origin] = known;
  if (!outer) {
    if (!std::exchange(metCycle, false))
      settled.insert(fresh.begin(), fresh.end());
    settled[&origin] = known;
    fresh.shrink_and_clear();
  }
  return known;
}

ArrayRef<const Expr *> Origins::changesOf(const VarDecl &variable) {
  if (!changes) {
    changes.emplace();
    walk(function.getBody(), [&](Stmt *node) {
      const auto *change = dyn_cast<BinaryOperator>(node);
      const auto *step = dyn_cast<UnaryOperator>(node);
      const Expr *target = change && change->isAssignmentOp()       ? change->getLHS()
                           : step && step->isIncrementDecrementOp() ? step->getSubExpr()
                                                                    : nullptr;
      if (const auto *name = target ? dyn_cast<DeclRefExpr>(target->IgnoreParens()) : nullptr)
        (*changes)[name->getDecl()].push_back(cast<Expr>(node));
      return true;
    });
  }
  const auto found = changes->find(&variable);
  return found == changes->end() ? ArrayRef<const Expr *>() : found->second;
}

Known Origins::ofVariable(const VarDecl *variable) {
  if (!variable)
    return Known::Perhaps;
  if (!variable->hasLocalStorage())
    return variable->isExternallyVisible() && !variable->isStaticLocal() &&
                   !variable->getType().isConstQualified()
               ? Known::Never
               : Known::Perhaps;
  if (isa<ParmVarDecl>(variable))
    return variable->getType()->isReferenceType() ? Known::Never : Known::ByArguments;
  return trace(*variable, Known::Perhaps, [&] {
    Known known = of(variable->getInit());
    for (const Expr *change : changesOf(*variable)) {
      const auto *assignment = dyn_cast<BinaryOperator>(change);
      if (!assignment || known == Known::Never)
        return Known::Never;
      known = std::max(known, of(assignment->getRHS()));
    }
    return known;
  });
}

/// As of `bool tracing(void) { return false; }`.
Known Origins::ofResult(const FunctionDecl *callee) {
  const auto *body = dyn_cast_or_null<CompoundStmt>(callee ? callee->getBody() : nullptr);
  if (!body)
    return callee && (callee->isInlined() || !callee->isExternallyVisible()) ? Known::ByArguments
                                                                             : Known::Never;
  const auto *exit = dyn_cast_or_null<ReturnStmt>(body->body_front());
  return exit ? trace(*callee, Known::Never, [&] { return of(exit->getRetValue()); })
              : Known::Never;
}

bool doesNothing(const Stmt &loop, const ASTContext &context) {
  return courseOf(&loop, context) == Course::GoesOn;
}

bool doesNothing(const FunctionDecl &function) {
  return !isa<CXXConstructorDecl, CXXDestructorDecl>(function) &&
         courseOf(function.getBody(), function.getASTContext()) != Course::Acts;
}

} // namespace pragmeter
