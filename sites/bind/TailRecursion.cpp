#include "sites/bind/TailRecursion.h"

#include "sites/bind/Loops.h"
#include "sites/bind/Outline.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtOpenMP.h>

using namespace clang;

namespace pragmeter {
namespace {

const VarDecl *variableIn(const Expr *expression) {
  const auto *name = dyn_cast<DeclRefExpr>(expression->IgnoreParenCasts());
  return name ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
}

bool isOwnVariable(const Expr *target) {
  const auto *member = dyn_cast<MemberExpr>(target->IgnoreParens());
  if (member && !member->isArrow())
    return isOwnVariable(member->getBase());
  const VarDecl *variable = variableIn(target);
  return variable && variable->hasLocalStorage() && !variable->getType()->isReferenceType();
}

bool isVolatile(const Expr *value) {
  return value->IgnoreParenCasts()->getType().isVolatileQualified();
}

/// `n - 1` or `node->next`, of a parameter.
bool stepsParameter(const Expr *argument) {
  argument = argument->IgnoreParenCasts();
  if (const auto *step = dyn_cast<BinaryOperator>(argument))
    return step->isAdditiveOp() && (isa_and_nonnull<ParmVarDecl>(variableIn(step->getLHS())) ||
                                    stepsParameter(step->getLHS()));
  const auto *link = dyn_cast<MemberExpr>(argument);
  const VarDecl *node = link ? variableIn(link->getBase()) : nullptr;
  return isa_and_nonnull<ParmVarDecl>(node) && link->getType()->isPointerType() &&
         node->getType()->isPointerType() &&
         node->getASTContext().hasSameUnqualifiedType(link->getType()->getPointeeType(),
                                                      node->getType()->getPointeeType());
}

/// Whether `call` would suit `function`, going by types alone.
bool fits(const CallExpr &call, const FunctionDecl &function) {
  const ASTContext &context = function.getASTContext();
  const auto same = [&](QualType given, QualType declared) {
    return context.hasSameUnqualifiedType(given, declared.getNonReferenceType());
  };
  return call.getNumArgs() == function.getNumParams() &&
         same(call.getType(), function.getReturnType()) &&
         llvm::all_of(llvm::zip(call.arguments(), function.parameters()), [&](const auto &pair) {
           return same(std::get<0>(pair)->getType(), std::get<1>(pair)->getType());
         });
}

/// What a function has left to do at some place.
enum class Rest { Nothing, Arithmetic, Work };

Rest andArithmetic(Rest rest) { return std::max(rest, Rest::Arithmetic); }

/// Goes through a body backwards. Each visit takes what is left after a node, and gives what is
/// left in front of it.
class Endings {
public:
  explicit Endings(const FunctionDecl &function) : function(function) {}

  std::vector<LastCall> find() {
    visit(function.getBody(), Rest::Nothing);
    std::vector<LastCall> calls;
    calls.reserve(found.size());
    for (const auto [call, rest, isInBranch] : found) {
      // Functions that hand on to each other, as an interpreter's do, have one type.
      const bool handsOn = function.getNumParams() > 0 && fits(*call, function) &&
                           (isInBranch || returnsEarly || !call->getType()->isVoidType());
      calls.push_back({call, rest == Rest::Nothing,
                       handsOn || llvm::any_of(call->arguments(), stepsParameter)});
    }
    return calls;
  }

private:
  Rest visit(Stmt *node, Rest rest) {
    if (!node)
      return rest;
    if (auto *expression = dyn_cast<Expr>(node))
      return visitExpression(expression->IgnoreParenCasts(), rest);
    if (auto *block = dyn_cast<CompoundStmt>(node))
      return visitBlock(*block, rest);
    if (auto *exit = dyn_cast<ReturnStmt>(node)) {
      returnsEarly |= branches > 0;
      return visit(exit->getRetValue(), Rest::Nothing);
    }
    if (auto *choice = dyn_cast<IfStmt>(node)) {
      rest = visitChoice(choice->getCond(), choice->getThen(), choice->getElse(), rest);
      return visit(choice->getInit(), visit(choice->getConditionVariableDeclStmt(), rest));
    }
    if (auto *label = dyn_cast<LabelStmt>(node)) {
      rest = visit(label->getSubStmt(), rest);
      return atLabel[label->getDecl()] = rest;
    }
    if (auto *jump = dyn_cast<GotoStmt>(node))
      return atLabel.try_emplace(jump->getLabel(), Rest::Work).first->second;
    if (isa<BreakStmt>(node))
      return afterBreak;
    if (auto *label = dyn_cast<SwitchCase>(node))
      return visit(label->getSubStmt(), rest);
    if (isa<SwitchStmt, ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(node))
      return visitBreakable(node, rest);
    return isa<DeclStmt, NullStmt, AttributedStmt>(node) ? visitParts(node, rest) : Rest::Work;
  }

  Rest visitParts(Stmt *node, Rest rest) {
    Rest before = rest;
    forEachChild(node, [&](Stmt *part) { before = std::max(before, visit(part, rest)); });
    return before;
  }

  Rest visitBlock(CompoundStmt &block, Rest rest) {
    for (Stmt **item = block.body_end(); item-- != block.body_begin();)
      rest = countsDown(*item) && followsCountDown(block, item) ? Rest::Work : visit(*item, rest);
    return rest;
  }

  Rest visitChoice(Stmt *condition, Stmt *yes, Stmt *no, Rest rest) {
    ++branches;
    rest = std::max(visit(no, rest), visit(yes, rest));
    --branches;
    return visit(condition, andArithmetic(rest));
  }

  Rest visitBreakable(Stmt *node, Rest rest) {
    auto *choice = dyn_cast<SwitchStmt>(node);
    const bool isPlainBlock = !choice && !repeats(node);
    const Rest outer = std::exchange(afterBreak, rest);
    branches += !isPlainBlock;
    rest = visit(choice ? choice->getBody() : bodyOfLoop(node), repeats(node) ? Rest::Work : rest);
    branches -= !isPlainBlock;
    afterBreak = outer;
    return isPlainBlock ? rest : Rest::Work;
  }

  Rest visitExpression(Expr *node, Rest rest) {
    if (auto *call = dyn_cast<CallExpr>(node))
      return visitCall(*call, rest);
    if (auto *choice = dyn_cast<ConditionalOperator>(node))
      return visitChoice(choice->getCond(), choice->getTrueExpr(), choice->getFalseExpr(), rest);
    if (auto *binary = dyn_cast<BinaryOperator>(node)) {
      Expr *left = binary->getLHS(), *right = binary->getRHS();
      if (binary->isCommaOp())
        return visit(left, visit(right, rest));
      if (binary->isLogicalOp())
        return visitChoice(left, right, nullptr, rest);
      if (binary->isAssignmentOp() ? !isOwnVariable(left) : countsDown(left) && countsDown(right))
        return Rest::Work;
      if (binary->getOpcode() == BO_Assign)
        return visit(right, rest);
      if (isVolatile(right))
        return Rest::Work;
    }
    const auto *step = dyn_cast<UnaryOperator>(node);
    if (isa<CXXNewExpr, CXXDeleteExpr, CXXThrowExpr>(node) ||
        (step && step->isIncrementDecrementOp() && !isOwnVariable(step->getSubExpr())))
      return Rest::Work;
    return visitParts(node, isa<DeclRefExpr, StmtExpr>(node) ? rest : andArithmetic(rest));
  }

  Rest visitCall(CallExpr &call, Rest rest) {
    const FunctionDecl *callee = call.getDirectCallee();
    const SourceManager &sources = function.getASTContext().getSourceManager();
    const bool isSystems =
        callee && (callee->getBuiltinID() || sources.isInSystemHeader(callee->getLocation()));
    if (rest != Rest::Work && !isSystems)
      found.push_back({&call, rest, branches > 0});
    return callee && mayVanish(*callee) ? visitParts(&call, andArithmetic(rest)) : Rest::Work;
  }

  /// Whether inlining may leave only arithmetic of it, as of `max` or of a trace that is off.
  static bool mayVanish(const FunctionDecl &callee) {
    const auto *body = dyn_cast_or_null<CompoundStmt>(callee.getBody());
    return callee.hasAttr<ConstAttr>() || callee.hasAttr<PureAttr>() || callee.isConstexpr() ||
           (body && !callee.hasAttr<NoInlineAttr>() &&
            (body->body_empty() || isa<ReturnStmt>(body->body_front())));
  }

  /// `f(n - 1)` in `f`. Of two such calls in a row, the first needs as many frames as the second.
  bool countsDown(const Stmt *node) const {
    const auto *call =
        isa<Expr>(node) ? dyn_cast<CallExpr>(cast<Expr>(node)->IgnoreParenCasts()) : nullptr;
    return call && declaresSameEntity(call->getDirectCallee(), &function) &&
           llvm::any_of(call->arguments(), [](const Expr *argument) {
             const auto *step = dyn_cast<BinaryOperator>(argument->IgnoreParenCasts());
             return step && step->getOpcode() == BO_Sub && stepsParameter(step) &&
                    isa<IntegerLiteral>(step->getRHS()->IgnoreParenCasts());
           });
  }

  bool followsCountDown(const CompoundStmt &block, Stmt *const *item) const {
    while (item != block.body_begin() && isa<Expr>(*--item))
      if (countsDown(*item))
        return true;
    return false;
  }

  struct Found {
    const CallExpr *call;
    Rest rest;
    bool isInBranch;
  };

  const FunctionDecl &function;
  std::vector<Found> found;
  llvm::DenseMap<const LabelDecl *, Rest> atLabel;
  Rest afterBreak = Rest::Work;
  unsigned branches = 0;
  bool returnsEarly = false;
};

bool isVirtual(const FunctionDecl *function) {
  const auto *method = dyn_cast_or_null<CXXMethodDecl>(function);
  return method && method->isVirtual();
}

} // namespace

const std::vector<LastCall> &TailRecursion::lastCallsOf(const FunctionDecl &function) {
  const auto [entry, isNew] = lastCalls.try_emplace(&function);
  if (isNew && !function.isMain())
    entry->second = Endings(function).find();
  return entry->second;
}

const TailRecursion::Functions &TailRecursion::targetsOf(const LastCall &call,
                                                         const FunctionDecl &caller) {
  const auto [entry, isNew] = targets.try_emplace(call.code);
  Functions &found = entry->second;
  if (!isNew)
    return found;
  const FunctionDecl *named = call.code->getDirectCallee(), *defined = nullptr;
  if (named && named->getBody(defined))
    found.push_back(defined);
  const bool isElsewhere = named && found.empty() && !isVirtual(named);
  if (!call.canBeJump || (isElsewhere ? !call.looksRecursive : named && !isVirtual(named)))
    return found;
  if (isElsewhere)
    found.push_back(&caller);
  for (const auto &[other, itsCalls] : lastCalls)
    if (!itsCalls.empty() &&
        (isVirtual(named) ? isVirtual(other) && other->getDeclName() == named->getDeclName()
                          : fits(*call.code, *other) && (!named || other->isExternallyVisible())))
      found.push_back(other);
  return found;
}

bool TailRecursion::leadsBack(const LastCall &call, const FunctionDecl &function,
                              bool fileIsComplete) {
  if (!fileIsComplete)
    targets.clear();
  llvm::DenseSet<const FunctionDecl *> reached;
  std::vector<std::pair<LastCall, const FunctionDecl *>> pending{{call, &function}};
  while (!pending.empty()) {
    const auto [next, caller] = pending.back();
    pending.pop_back();
    if (const FunctionDecl *named = next.code->getDirectCallee();
        !fileIsComplete && named && !named->hasBody())
      return true;
    for (const FunctionDecl *target : targetsOf(next, *caller)) {
      if (declaresSameEntity(target, &function))
        return true;
      if (reached.insert(target).second)
        for (const LastCall &further : lastCallsOf(*target))
          pending.emplace_back(further, target);
    }
  }
  return false;
}

} // namespace pragmeter
