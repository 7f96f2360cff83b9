#include "plugin/sites/Steps.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>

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

void readSkip(Site &site, const Expr &count, const FunctionScope &scope) {
  if (count.isInstantiationDependent())
    return;
  const ASTContext &context = scope.function.getASTContext();
  Expr::EvalResult result;
  if (count.getType()->isIntegralOrUnscopedEnumerationType() &&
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
  site.flags |= (pragma.sync ? PRAGMETER_SITE_SYNC : 0) |
                (pragma.carriesFlops ? PRAGMETER_SITE_HAS_FLOPS : 0) |
                (pragma.carriesBytes ? PRAGMETER_SITE_HAS_BYTES : 0);
  if (!pragma.hasCarrier())
    return;

  Stmt *carrier = scope.outline.carrier(pragma);
  const auto casts = carrier ? castsIn(carrier, pragma) : std::vector<CStyleCastExpr *>();
  if (std::ssize(casts) != pragma.carriesFlops + pragma.carriesBytes + pragma.carriesSkip ||
      displacesStatement(carrier, scope.outline))
    return scope.pragmas.reject(pragma, "the clauses cannot be evaluated at this place; put braces "
                                        "around the directive and its code, or move it directly "
                                        "above a function's opening brace");
  auto next = casts.begin();
  site.flops = pragma.carriesFlops ? *next++ : nullptr;
  site.bytes = pragma.carriesBytes ? *next++ : nullptr;
  if (pragma.carriesSkip)
    readSkip(site, *(*next)->getSubExprAsWritten(), scope);
}

} // namespace pragmeter
