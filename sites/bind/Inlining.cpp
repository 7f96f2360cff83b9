#include "sites/bind/Inlining.h"

#include "sites/bind/Loops.h"
#include "sites/bind/Outline.h"
#include "sites/directive/AutoOptions.h"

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
      // In a triangular nest, a loop is no longer than the one around it.
      const uint64_t unknown = trips > 1 && endsAtCounter(node) ? trips : UINT32_MAX;
      trips *= std::max<uint64_t>(constantTrips(node, context).value_or(unknown), 1);
      if (const auto *loop = dyn_cast<ForStmt>(node);
          loop && isa_and_nonnull<DeclStmt>(loop->getInit()))
        counters.insert(*cast<DeclStmt>(loop->getInit())->decl_begin());
      hasLongLoop |= trips > skipping::mostShortTrips;
      hasLoop = true;
    }
    if (auto *call = dyn_cast<CallExpr>(node); call && !hasCall)
      hasCall = remainsACall(*call);
    hasCall |= isa<CXXNewExpr, CXXDeleteExpr, OMPExecutableDirective>(node);
    if (!hasLongLoop || (!hasCall && size <= smallSize))
      forEachChild(node, [&](Stmt *child) { visit(child, std::min<uint64_t>(trips, UINT16_MAX)); });
    return *this;
  }

  unsigned size = 0;
  bool hasLoop = false, hasLongLoop = false, hasCall = false;

private:
  /// Whether its bounds name nothing but the counters of short loops, and constants.
  bool endsAtCounter(Stmt *node) const {
    auto *loop = dyn_cast<ForStmt>(node);
    bool known = loop && isa_and_nonnull<DeclStmt>(loop->getInit()) && loop->getCond();
    const auto check = [&](Stmt *part) {
      const auto *name = dyn_cast<DeclRefExpr>(part);
      return known &=
             !isa<CallExpr, MemberExpr>(part) &&
             (!name || counters.contains(name->getDecl()) ||
              llvm::is_contained(cast<DeclStmt>(loop->getInit())->decls(), name->getDecl()));
    };
    if (known) {
      walk(loop->getInit(), check);
      walk(loop->getCond(), check);
    }
    return known;
  }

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
  llvm::SmallPtrSet<const Decl *, 4> counters;
};

/// The calls in `node` after which it does nothing more.
void addLastCalls(const Stmt *node, SmallVectorImpl<const CallExpr *> &calls) {
  const Expr *value =
      isa_and_nonnull<Expr>(node) ? cast<Expr>(node)->IgnoreParenImpCasts() : nullptr;
  if (const auto *block = dyn_cast_or_null<CompoundStmt>(node)) {
    addLastCalls(block->body_back(), calls);
  } else if (const auto *branch = dyn_cast_or_null<IfStmt>(node)) {
    addLastCalls(branch->getThen(), calls);
    addLastCalls(branch->getElse(), calls);
  } else if (const auto *choice = dyn_cast_or_null<ConditionalOperator>(value)) {
    addLastCalls(choice->getTrueExpr(), calls);
    addLastCalls(choice->getFalseExpr(), calls);
  } else if (const auto *call = dyn_cast_or_null<CallExpr>(value)) {
    calls.push_back(call);
  }
}

bool callsItselfTwice(const FunctionDecl &function) {
  unsigned calls = 0;
  walk(function.getBody(), [&](Stmt *node) {
    const auto *call = dyn_cast<CallExpr>(node);
    calls += call && declaresSameEntity(call->getDirectCallee(), &function);
    return true;
  });
  return calls > 1;
}

/// Functions that hand on to each other, as an interpreter's do, have one type.
bool mayLeadBack(const CallExpr &call, const FunctionDecl &function) {
  if (declaresSameEntity(call.getDirectCallee(), &function))
    return !callsItselfTwice(function); // With several, the stack grows in any case.
  const QualType callee = call.getCallee()->getType()->getPointeeType();
  const FunctionDecl *named = call.getDirectCallee();
  const bool returnsValue = !function.getReturnType()->isVoidType();
  return !callee.isNull() && function.getNumParams() > 0 && !function.isMain() &&
         function.getASTContext().hasSameType(callee, function.getType()) &&
         (!named || (returnsValue && !named->getBuiltinID()));
}

} // namespace

bool mayBeInlined(const FunctionDecl &function) {
  return !function.isMain() && !function.hasAttr<NoInlineAttr>() && !function.hasAttr<WeakAttr>();
}

bool becomesStraightLine(Stmt *code, const ASTContext &context) {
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

bool isElementFunction(const FunctionDecl &function) {
  if (function.hasAttr<ConstAttr>() || function.hasAttr<PureAttr>())
    return true;
  if (!mayBeInlined(function) || !function.isInlineSpecified() ||
      function.getReturnType()->isVoidType())
    return false;
  const Survey survey = Survey(function.getASTContext()).visit(function.getBody());
  return !survey.hasCall && survey.size <= smallSize;
}

bool mayRecurInTail(const FunctionDecl &function) {
  SmallVector<const CallExpr *> calls;
  if (function.getReturnType()->isVoidType())
    addLastCalls(function.getBody(), calls);
  walk(function.getBody(), [&](Stmt *node) {
    if (const auto *exit = dyn_cast<ReturnStmt>(node))
      addLastCalls(exit->getRetValue(), calls);
    return true;
  });
  return llvm::any_of(calls, [&](const CallExpr *call) { return mayLeadBack(*call, function); });
}

} // namespace pragmeter
