#include "sites/bind/Loops.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtOpenMP.h>

using namespace clang;

namespace pragmeter {
namespace {

bool runsOnce(const DoStmt &loop) {
  const Expr *condition = loop.getCond()->IgnoreParenCasts();
  const auto *number = dyn_cast<IntegerLiteral>(condition);
  const auto *truth = dyn_cast<CXXBoolLiteralExpr>(condition);
  return (number && number->getValue() == 0) || (truth && !truth->getValue());
}

std::optional<int64_t> constantIn(const Expr *value, const ASTContext &context) {
  if (!value)
    return std::nullopt;
  // Sizes that are a template's parameters are mostly small.
  if (const auto *name = dyn_cast<DeclRefExpr>(value->IgnoreParenImpCasts());
      name && isa<NonTypeTemplateParmDecl>(name->getDecl()))
    return 0;
  Expr::EvalResult result;
  if (value->isValueDependent() || !value->EvaluateAsInt(result, context) ||
      result.Val.getInt().getSignificantBits() > 32)
    return std::nullopt;
  return result.Val.getInt().getExtValue();
}

const Expr *firstValueOf(const ForStmt &loop) {
  if (const auto *assignment = dyn_cast_or_null<BinaryOperator>(loop.getInit()))
    return assignment->getOpcode() == BO_Assign ? assignment->getRHS() : nullptr;
  const auto *declaration = dyn_cast_or_null<DeclStmt>(loop.getInit());
  const auto *variable = declaration ? dyn_cast<VarDecl>(*declaration->decl_begin()) : nullptr;
  return variable ? variable->getInit() : nullptr;
}

} // namespace

bool repeats(const Stmt *node) {
  const auto *loop = dyn_cast<DoStmt>(node);
  return loop ? !runsOnce(*loop) : isa<ForStmt, WhileStmt, CXXForRangeStmt>(node);
}

Stmt *bodyOfLoop(Stmt *statement) {
  if (auto *loop = dyn_cast<ForStmt>(statement))
    return loop->getBody();
  if (auto *loop = dyn_cast<WhileStmt>(statement))
    return loop->getBody();
  if (auto *loop = dyn_cast<DoStmt>(statement))
    return loop->getBody();
  auto *loop = dyn_cast<CXXForRangeStmt>(statement);
  return loop ? loop->getBody() : nullptr;
}

Stmt *loopUnder(Stmt *statement) {
  if (auto *attributed = dyn_cast<AttributedStmt>(statement))
    return loopUnder(attributed->getSubStmt());
  if (auto *construct = dyn_cast<OMPLoopBasedDirective>(statement))
    return loopUnder(construct->getRawStmt()->IgnoreContainers());
  return repeats(statement) ? statement : nullptr;
}

std::optional<uint64_t> constantTrips(const Stmt *loop, const ASTContext &context) {
  if (const auto *range = dyn_cast<CXXForRangeStmt>(loop)) {
    const auto *array = context.getAsConstantArrayType(range->getRangeInit()->getType());
    return array ? std::optional(array->getZExtSize()) : std::nullopt;
  }
  const auto *counted = dyn_cast<ForStmt>(loop);
  const auto *test = counted ? dyn_cast_or_null<BinaryOperator>(counted->getCond()) : nullptr;
  if (!test || !test->isComparisonOp())
    return std::nullopt;
  const auto first = constantIn(firstValueOf(*counted), context),
             last = constantIn(test->getRHS(), context);
  if (!first || !last)
    return std::nullopt;
  return std::abs(*last - *first) + (test->getOpcode() == BO_LE || test->getOpcode() == BO_GE);
}

} // namespace pragmeter
