#include "plugin/sites/Inlining.h"

#include "plugin/directive/AutoOptions.h"
#include "plugin/sites/Loops.h"
#include "plugin/sites/Outline.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtOpenMP.h>

using namespace clang;

namespace pragmeter {
namespace {

// In nodes of the syntax tree. The second is about the inliners' limit.
constexpr unsigned tinySize = 30, smallSize = 150;

class Survey {
public:
  explicit Survey(const ASTContext &context, unsigned depth = 0) : context(context), depth(depth) {}

  Survey &visit(Stmt *node, uint64_t trips = 1) {
    size += !isa<ImplicitCastExpr, ParenExpr, FullExpr, MaterializeTemporaryExpr>(node);
    if (repeats(node)) {
      trips *= std::max<uint64_t>(constantTrips(node, context).value_or(UINT32_MAX), 1);
      hasLongLoop |= trips > skipping::mostShortTrips;
      hasLoop = true;
    }
    if (auto *call = dyn_cast<CallExpr>(node); call && !hasCall && !hasLongLoop)
      hasCall = remainsACall(*call);
    hasCall |= isa<CXXNewExpr, CXXDeleteExpr, OMPExecutableDirective>(node);
    if (!hasLongLoop)
      forEachChild(node, [&](Stmt *child) { visit(child, trips); });
    return *this;
  }

  unsigned size = 0;
  bool hasLoop = false, hasLongLoop = false, hasCall = false;

private:
  bool remainsACall(const CallExpr &call) const {
    constexpr unsigned deepest = 3;
    const FunctionDecl *callee = call.getDirectCallee();
    if (!callee)
      return !call.isInstantiationDependent();
    if (callee->hasAttr<ConstAttr>() || callee->isNoReturn() ||
        (callee->getBuiltinID() && (callee->getReturnType()->isFloatingType() ||
                                    callee->getName().starts_with("__builtin_"))))
      return false;
    if (!mayBeInlined(*callee))
      return true;
    if (!callee->getBody() || depth == deepest)
      return !callee->isInlined() && !callee->isTemplateInstantiation() &&
             callee->isExternallyVisible();
    const Survey inner = Survey(context, depth + 1).visit(callee->getBody());
    return inner.hasCall || inner.hasLongLoop;
  }

  const ASTContext &context;
  unsigned depth;
};

bool isCallOf(const FunctionDecl &function, const Stmt *node) {
  if (!node)
    return false;
  if (const auto *block = dyn_cast<CompoundStmt>(node))
    return isCallOf(function, block->body_back());
  if (const auto *choice = dyn_cast<IfStmt>(node))
    return isCallOf(function, choice->getThen()) || isCallOf(function, choice->getElse());
  const Expr *value = isa<Expr>(node) ? cast<Expr>(node)->IgnoreParenImpCasts() : nullptr;
  if (const auto *choice = dyn_cast_or_null<ConditionalOperator>(value))
    return isCallOf(function, choice->getTrueExpr()) || isCallOf(function, choice->getFalseExpr());
  const auto *call = dyn_cast_or_null<CallExpr>(value);
  return call && declaresSameEntity(call->getDirectCallee(), &function);
}

bool callsItselfTwice(const FunctionDecl &function) {
  unsigned calls = 0;
  walk(function.getBody(), [&](Stmt *node) {
    calls += isa<CallExpr>(node) && isCallOf(function, node);
    return true;
  });
  return calls > 1;
}

} // namespace

bool mayBeInlined(const FunctionDecl &function) {
  return !function.isMain() && !function.hasAttr<NoInlineAttr>() && !function.hasAttr<WeakAttr>();
}

bool straightensOut(Stmt *code, const ASTContext &context) {
  const Survey survey = Survey(context).visit(code);
  return !survey.hasLongLoop && !survey.hasCall;
}

bool isLikelyInlined(const FunctionDecl &function) {
  if (!mayBeInlined(function))
    return false;
  const Survey survey = Survey(function.getASTContext()).visit(function.getBody());
  if (survey.hasLongLoop)
    return false;
  if (survey.hasCall)
    return !survey.hasLoop && survey.size <= tinySize;
  // A function that nobody else can call is inlined at any size, if it is called once.
  return survey.size <= smallSize || function.isInlined() || !function.isExternallyVisible();
}

bool endsByCallingItself(const FunctionDecl &function) {
  bool found = function.getReturnType()->isVoidType() && isCallOf(function, function.getBody());
  walk(function.getBody(), [&](Stmt *node) {
    const auto *exit = dyn_cast<ReturnStmt>(node);
    return !(found |= exit && isCallOf(function, exit->getRetValue()));
  });
  // With several, the stack grows in any case.
  return found && !callsItselfTwice(function);
}

} // namespace pragmeter
