#include "sites/bind/Inlining.h"

#include "sites/bind/Loops.h"
#include "sites/bind/Outline.h"
#include "sites/directive/AutoOptions.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtOpenACC.h>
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
    hasCall |= isa<CXXNewExpr, CXXDeleteExpr, OMPExecutableDirective, OpenACCConstructStmt>(node);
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

bool isProduct(const Expr *value) {
  value = value->IgnoreParenImpCasts();
  if (const auto *sign = dyn_cast<UnaryOperator>(value); sign && sign->isArithmeticOp())
    return isProduct(sign->getSubExpr());
  if (const auto *choice = dyn_cast<ConditionalOperator>(value))
    return isProduct(choice->getTrueExpr()) || isProduct(choice->getFalseExpr());
  const auto *binary = dyn_cast<BinaryOperator>(value);
  if (binary && binary->getOpcode() == BO_Assign)
    return isProduct(binary->getRHS());
  return binary && (binary->getOpcode() == BO_Mul || binary->getOpcode() == BO_MulAssign);
}

const ValueDecl *namedBy(const Expr *value) {
  const auto *name = dyn_cast<DeclRefExpr>(value->IgnoreParenImpCasts());
  return name ? name->getDecl() : nullptr;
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

bool existsOnlyInline(const FunctionDecl &function) {
  return function.isInlined() && function.isExternallyVisible() &&
         !function.hasAttr<AlwaysInlineAttr>() &&
         (!function.getASTContext().getLangOpts().CPlusPlus || function.hasAttr<GNUInlineAttr>()) &&
         !function.isInlineDefinitionExternallyVisible();
}

bool returnsProduct(const FunctionDecl &function) {
  const QualType result = function.getReturnType();
  if (!result->isFloatingType() && !result->isDependentType())
    return false;
  llvm::DenseMap<const ValueDecl *, bool> holdsProduct;
  bool found = false;
  walk(function.getBody(), [&](Stmt *node) {
    if (const auto *declarations = dyn_cast<DeclStmt>(node))
      for (const Decl *declaration : declarations->decls())
        if (const auto *variable = dyn_cast<VarDecl>(declaration); variable && variable->hasInit())
          holdsProduct[variable] = isProduct(variable->getInit());
    if (const auto *change = dyn_cast<BinaryOperator>(node); change && change->isAssignmentOp())
      if (const ValueDecl *variable = namedBy(change->getLHS()))
        holdsProduct[variable] = isProduct(change);
    if (const auto *exit = dyn_cast<ReturnStmt>(node); exit && exit->getRetValue())
      found |= isProduct(exit->getRetValue()) || holdsProduct.lookup(namedBy(exit->getRetValue()));
    return !repeats(node); // Nothing fuses across the end of a loop.
  });
  return found;
}

} // namespace pragmeter
