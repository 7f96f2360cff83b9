#include "sites/bind/Steps.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ASTLambda.h>
#include <clang/AST/Expr.h>
#include <clang/AST/StmtOpenMP.h>

using namespace clang;

namespace pragmeter {
namespace {

/// The carrier's own casts to double, one around each expression.
std::vector<CStyleCastExpr *> castsIn(Stmt *carrier, const Pragma &pragma) {
  if (auto *prefix = dyn_cast<IfStmt>(carrier))
    carrier = prefix->getCond();
  std::vector<CStyleCastExpr *> casts;
  walk(carrier, [&](Stmt *node) {
    auto *cast = dyn_cast<CStyleCastExpr>(node);
    if (!cast || cast->getBeginLoc() != pragma.location || cast->getType()->isVoidType())
      return true;
    casts.push_back(cast);
    return false;
  });
  return casts;
}

/// A carrier after a label takes the place of the label's statement, which matters in a body.
bool displacesStatement(Stmt *carrier, const Outline &outline) {
  Stmt *parent = outline.parent(carrier);
  while (labelled(parent))
    parent = outline.parent(parent);
  return !isa<IfStmt>(carrier) && !isa<CompoundStmt>(parent);
}

bool mentions(Stmt *code, const Decl *variable, const Stmt *except) {
  bool found = false;
  walk(code, [&](Stmt *part) {
    if (auto *use = dyn_cast<DeclRefExpr>(part))
      found |= use->getDecl() == variable;
    if (auto *lambda = dyn_cast<LambdaExpr>(part))
      for (const LambdaCapture &capture : lambda->captures())
        found |= capture.capturesVariable() && capture.getCapturedVar() == variable;
    return !found && part != except;
  });
  return found;
}

/// Whether a lambda or a task around `carrier` copies `variable` for its sake alone.
bool isCopiedFor(Stmt *carrier, const ValueDecl *variable, const FunctionScope &scope) {
  // The rest of an `if` carrier is the user's statement.
  const Stmt *ours = isa<IfStmt>(carrier) ? cast<IfStmt>(carrier)->getCond() : carrier;
  for (Stmt *outer = carrier; outer; outer = scope.outline.parent(outer))
    if (auto *construct = dyn_cast<OMPExecutableDirective>(outer))
      for (const auto *copies : construct->getClausesOfKind<OMPFirstprivateClause>())
        for (const Expr *copied : copies->getVarRefs())
          if (copies->isImplicit() && mentions(const_cast<Expr *>(copied), variable, nullptr))
            return !mentions(construct->getRawStmt(), variable, ours);
  if (isLambdaCallOperator(&scope.function))
    for (const LambdaCapture &capture : cast<CXXMethodDecl>(scope.function).getParent()->captures())
      if (capture.isImplicit() && capture.getCaptureKind() == LCK_ByCopy &&
          capture.getCapturedVar() == variable)
        return !mentions(scope.outline.body, variable, ours);
  return false;
}

/// Copying a number harms nobody, but copying an object is work that the plain program never does.
void rejectCopies(Pragma &pragma, Stmt *clause, Stmt *carrier, const FunctionScope &scope) {
  walk(clause, [&](Stmt *part) {
    auto *use = dyn_cast<DeclRefExpr>(part);
    if (use && use->refersToEnclosingVariableOrCapture() && !use->getType()->isScalarType() &&
        !use->isTypeDependent() && isCopiedFor(carrier, use->getDecl(), scope))
      scope.pragmas.reject(pragma,
                           "this clause alone would make the lambda or task copy '" +
                               use->getDecl()->getName() +
                               "'; work out the amount in a number above it, and name that");
    return !pragma.failed;
  });
}

/// See PRAGMETER_SITE_WHOLE_WORK.
bool staysWhole(const Expr *amount) {
  if (!amount)
    return true;
  amount = amount->IgnoreParens();
  if (amount->isInstantiationDependent())
    return false;
  if (const auto *literal = dyn_cast<FloatingLiteral>(amount))
    return literal->getValue().isInteger() && literal->getValueAsApproximateDouble() < 0x1p32;
  // A float is exact only up to 2^24.
  if (amount->getType()->isSpecificBuiltinType(BuiltinType::Double)) {
    if (const auto *cast = dyn_cast<CastExpr>(amount))
      return staysWhole(cast->getSubExpr());
    const auto *binary = dyn_cast<BinaryOperator>(amount);
    return binary && (binary->getOpcode() == BO_Add || binary->getOpcode() == BO_Mul) &&
           staysWhole(binary->getLHS()) && staysWhole(binary->getRHS());
  }
  bool isWhole = true;
  walk(const_cast<Expr *>(amount), [&](Stmt *part) {
    if (isa<UnaryExprOrTypeTraitExpr>(part))
      return false;
    return isWhole &= isa<DeclRefExpr, IntegerLiteral, ParenExpr, CastExpr, MemberExpr, CXXThisExpr,
                          ArraySubscriptExpr, UnaryOperator, BinaryOperator, ConditionalOperator,
                          SubstNonTypeTemplateParmExpr>(part) &&
                      !cast<Expr>(part)->getType()->hasFloatingRepresentation();
  });
  return isWhole;
}

void readSkip(Site &site, const Expr &count, const FunctionScope &scope) {
  if (count.isInstantiationDependent() && !count.containsErrors())
    return;
  const ASTContext &context = scope.function.getASTContext();
  Expr::EvalResult result;
  if (!count.containsErrors() && count.getType()->isIntegralOrUnscopedEnumerationType() &&
      count.EvaluateAsInt(result, context) && !result.Val.getInt().isNegative())
    site.skip = result.Val.getInt().getLimitedValue();
  else
    scope.pragmas.reject(*site.pragma, "'skip' needs a constant whole number, 0 or more; write "
                                       "one such as skip(2)");
}

} // namespace

void readClauses(Site &site, const FunctionScope &scope) {
  Pragma &pragma = *site.pragma;
  site.skip = pragma.skip;
  site.flags |= pragma.flags;
  if (!pragma.hasCarrier())
    return;

  Stmt *carrier = scope.outline.carrier(pragma);
  const auto casts = carrier ? castsIn(carrier, pragma) : std::vector<CStyleCastExpr *>();
  const bool isWhole =
      std::ssize(casts) == pragma.carriesFlops() + pragma.carriesBytes() + pragma.carriesSkip;
  // Only a rewriter goes on after errors, and it copies an amount as text.
  if (!isWhole && !pragma.carriesSkip && scope.pragmas.followErrors())
    return;
  if (!isWhole || displacesStatement(carrier, scope.outline))
    return scope.pragmas.reject(pragma, "the clauses cannot be evaluated at this place; put braces "
                                        "around the directive and its code, or move it directly "
                                        "above a function's opening brace");
  for (CStyleCastExpr *clause : casts)
    rejectCopies(pragma, clause, carrier, scope);
  auto next = casts.begin();
  site.flops = pragma.carriesFlops() ? *next++ : nullptr;
  site.bytes = pragma.carriesBytes() ? *next++ : nullptr;
  if ((site.flops || site.bytes) && staysWhole(site.flops) && staysWhole(site.bytes))
    site.flags |= PRAGMETER_SITE_WHOLE_WORK;
  if (pragma.carriesSkip)
    readSkip(site, *(*next)->getSubExprAsWritten(), scope);
}

} // namespace pragmeter
