#include "sites/bind/TailRecursion.h"

#include "sites/bind/Folding.h"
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
  if (const auto *element = dyn_cast<ArraySubscriptExpr>(target->IgnoreParens())) {
    const Expr *array = element->getBase()->IgnoreParenImpCasts();
    return array->getType()->isArrayType() && isOwnVariable(array);
  }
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

/// Those of the result and the arguments. A call may mean any function that has the same.
using Types = std::vector<const Type *>;

const Type *unqualified(QualType type, const ASTContext &context) {
  return context.getCanonicalType(type.getNonReferenceType()).getTypePtr();
}

Types typesOf(const CallExpr &call, const ASTContext &context) {
  Types types{unqualified(call.getType(), context)};
  for (const Expr *argument : call.arguments())
    types.push_back(unqualified(argument->getType(), context));
  return types;
}

Types typesOf(const FunctionDecl &function) {
  Types types{unqualified(function.getReturnType(), function.getASTContext())};
  for (const ParmVarDecl *parameter : function.parameters())
    types.push_back(unqualified(parameter->getType(), function.getASTContext()));
  return types;
}

constexpr Rest nothing{Rest::Nothing}, work{Rest::Work};

Rest both(Rest one, Rest other) {
  return {std::max(one.level, other.level), one.awaited ? one.awaited : other.awaited};
}

Rest either(Rest one, Rest other) {
  if (one.level == Rest::Work || other.level == Rest::Work)
    return one.level == Rest::Work ? other : one;
  return {std::min(one.level, other.level), one.awaited == other.awaited ? one.awaited : nullptr};
}

Rest andArithmetic(Rest rest) { return both(rest, {Rest::Arithmetic}); }

/// The ways on from a branch.
struct Ways {
  Rest all = nothing, best = work;

  Ways &add(Rest way) {
    all = both(all, way);
    best = either(best, way);
    return *this;
  }
};

/// Two calls in a row, as in `f(n - 1) + f(n - 2)`. The second may become a loop. But if only
/// comparisons of `n` with constants end the recursion, each call makes both, so their number grows
/// exponentially with the depth, and a run that ends is shallow.
class Forks {
public:
  explicit Forks(const FunctionDecl &function) : function(function) {}

  bool isOwnCall(const Stmt *node) const {
    const auto *call = dyn_cast_or_null<CallExpr>(node);
    return call && declaresSameEntity(call->getDirectCallee(), &function);
  }

  /// Where their values are combined, the compiler can make one call of two that are alike.
  bool areFork(const Stmt *first, const Stmt *second, bool mayMerge) const {
    return llvm::any_of(function.parameters(), [&](const ParmVarDecl *counter) {
      const uint64_t one = stepOf(first, *counter), other = stepOf(second, *counter);
      return one && other && (one != other || !mayMerge) && aloneDecides(*counter);
    });
  }

private:
  /// The 2 of `f(n - 2)`; else 0.
  uint64_t stepOf(const Stmt *node, const ParmVarDecl &counter) const {
    constexpr uint64_t longestStep = 4;
    const auto *call =
        isa<Expr>(node) ? dyn_cast<CallExpr>(cast<Expr>(node)->IgnoreParenCasts()) : nullptr;
    if (!isOwnCall(call) || call->getNumArgs() != function.getNumParams())
      return 0;
    const auto *step =
        dyn_cast<BinaryOperator>(call->getArg(counter.getFunctionScopeIndex())->IgnoreParenCasts());
    if (!step || step->getOpcode() != BO_Sub || variableIn(step->getLHS()) != &counter)
      return 0;
    const auto *size = dyn_cast<IntegerLiteral>(step->getRHS()->IgnoreParenCasts());
    return size && size->getValue().ule(longestStep) ? size->getValue().getZExtValue() : 0;
  }

  bool aloneDecides(const ParmVarDecl &counter) const {
    unsigned uses = 0, reads = 0;
    bool alone = counter.getType()->isIntegerType();
    walk(function.getBody(), [&](Stmt *node) {
      const auto *read = dyn_cast<ImplicitCastExpr>(node);
      uses += isa<DeclRefExpr>(node) && variableIn(cast<Expr>(node)) == &counter;
      reads += read && read->getCastKind() == CK_LValueToRValue && variableIn(read) == &counter;
      const auto *logical = dyn_cast<BinaryOperator>(node);
      const Expr *condition = logical && logical->isLogicalOp() ? logical->getLHS() : nullptr;
      if (const auto *choice = dyn_cast<IfStmt>(node))
        condition = choice->getCond();
      if (const auto *choice = dyn_cast<SwitchStmt>(node))
        condition = choice->getCond();
      if (const auto *choice = dyn_cast<AbstractConditionalOperator>(node))
        condition = choice->getCond();
      if (condition ? !compares(condition, counter) : repeats(node))
        walk(node, [&](Stmt *part) {
          return alone &= !isa<ReturnStmt, GotoStmt, IndirectGotoStmt, CXXThrowExpr>(part) &&
                          !isOwnCall(part) && (!condition || !isa<BreakStmt, ContinueStmt>(part));
        });
      return alone;
    });
    return alone && uses == reads;
  }

  bool compares(const Expr *condition, const ParmVarDecl &counter) const {
    condition = condition->IgnoreParenImpCasts();
    if (const auto *negation = dyn_cast<UnaryOperator>(condition))
      return negation->getOpcode() == UO_LNot && compares(negation->getSubExpr(), counter);
    if (const auto *binary = dyn_cast<BinaryOperator>(condition);
        binary && (binary->isLogicalOp() || binary->isComparisonOp()))
      return compares(binary->getLHS(), counter) && compares(binary->getRHS(), counter);
    return (isa<DeclRefExpr>(condition) && variableIn(condition) == &counter) ||
           constantTruth(condition, function.getASTContext()).has_value();
  }

  const FunctionDecl &function;
};

/// Goes through a body backwards. Each visit takes what is left after a node, and gives what is
/// left in front of it.
class Endings {
public:
  Endings(const FunctionDecl &function, TailRecursion &file) : function(function), file(file) {
    whole = visit(function.getBody(), nothing);
  }

  Rest effect() const { return whole; }

  std::vector<LastCall> lastCalls() const {
    // Nothing uses the arithmetic of a function with no result.
    const Rest::Level unseen =
        function.getReturnType()->isVoidType() ? Rest::Arithmetic : Rest::Nothing;
    std::vector<LastCall> calls;
    calls.reserve(found.size());
    const Types own = typesOf(function);
    for (const auto [call, rest, isInBranch] : found) {
      // Functions that hand on to each other, as an interpreter's do, have one type.
      const bool handsOn = function.getNumParams() > 0 &&
                           typesOf(*call, function.getASTContext()) == own &&
                           (isInBranch || returnsEarly || !call->getType()->isVoidType());
      calls.push_back({call, rest.level <= unseen,
                       handsOn || llvm::any_of(call->arguments(), stepsParameter), rest.awaited});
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
      return visit(exit->getRetValue(), nothing);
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
      return atLabel.try_emplace(jump->getLabel(), work).first->second;
    if (isa<BreakStmt>(node))
      return afterBreak;
    if (auto *label = dyn_cast<SwitchCase>(node)) {
      rest = visit(label->getSubStmt(), rest);
      cases.add(rest);
      return rest;
    }
    if (isa<SwitchStmt, ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(node)) {
      const Rest outer = std::exchange(afterBreak, rest);
      rest = isa<SwitchStmt>(node) ? visitSwitch(*cast<SwitchStmt>(node), rest)
             : repeats(node)       ? visitLoop(node, rest)
                                   : visit(bodyOfLoop(node), rest);
      afterBreak = outer;
      return rest;
    }
    return isa<DeclStmt, NullStmt, AttributedStmt>(node) ? visitParts(node, rest) : work;
  }

  Rest visitParts(Stmt *node, Rest rest) {
    Rest before = rest;
    forEachChild(node, [&](Stmt *part) { before = both(visit(part, rest), before); });
    return before;
  }

  Rest visitBlock(CompoundStmt &block, Rest rest) {
    for (Stmt **item = block.body_end(); item-- != block.body_begin();) {
      const Rest::Level after = rest.level;
      rest = endsFork(block, item) ? work : visit(*item, rest);
      if (after == Rest::Nothing && rest.level == Rest::Arithmetic && leavesNoValue(*item))
        rest.level = Rest::Nothing;
    }
    return rest;
  }

  /// Then its arithmetic is for nothing, as that of `(void)0`.
  static bool leavesNoValue(Stmt *statement) {
    bool none = true;
    walk(statement, [&](Stmt *part) {
      const auto *binary = dyn_cast<BinaryOperator>(part);
      const auto *unary = dyn_cast<UnaryOperator>(part);
      return none &= !isa<DeclStmt, ReturnStmt, GotoStmt, BreakStmt>(part) &&
                     !(binary && binary->isAssignmentOp()) &&
                     !(unary && unary->isIncrementDecrementOp());
    });
    return none;
  }

  Rest visitChoice(Expr *condition, Stmt *yes, Stmt *no, Rest rest) {
    ++branches;
    const Rest ifNot = visit(no, rest), ifSo = visit(yes, rest);
    --branches;
    if (const std::optional<bool> truth = constantTruth(condition, function.getASTContext())) {
      rest = *truth ? ifSo : ifNot;
      return condition->HasSideEffects(function.getASTContext()) ? visit(condition, rest) : rest;
    }
    return visitBranch(condition, Ways().add(ifSo).add(ifNot));
  }

  Rest visitBranch(Expr *condition, const Ways &ways) {
    const Known known = ways.best.level == Rest::Work ? Known::Never : origins.of(condition);
    if (known == Known::Perhaps)
      return visit(condition, ways.best).level == Rest::Work ? work : ways.best;
    const Rest doubtful = known == Known::Never ? work : both(ways.best, {Rest::Doubtful});
    return visit(condition, andArithmetic(either(ways.all, doubtful)));
  }

  Rest visitSwitch(SwitchStmt &choice, Rest rest) {
    const Ways outer = std::exchange(cases, {});
    ++branches;
    visit(choice.getBody(), rest);
    --branches;
    const SwitchCase *label = choice.getSwitchCaseList();
    while (label && !isa<DefaultStmt>(label))
      label = label->getNextSwitchCase();
    if (!label)
      cases.add(rest);
    return visitBranch(choice.getCond(), std::exchange(cases, outer));
  }

  /// A loop goes if it never runs, or does no work. Only a jump out of it makes a call in it last.
  Rest visitLoop(Stmt *loop, Rest rest) {
    ++branches;
    const size_t count = found.size();
    const bool mayGo = rest.level != Rest::Work &&
                       (function.getReturnType()->isVoidType() || leavesNoValue(bodyOfLoop(loop)));
    const Rest before = neverRuns(loop) ? rest : mayGo ? visitParts(loop, rest) : work;
    found.resize(count);
    visit(bodyOfLoop(loop), work);
    --branches;
    return before;
  }

  bool neverRuns(const Stmt *loop) const {
    const Expr *condition = isa<WhileStmt>(loop) ? cast<WhileStmt>(loop)->getCond()
                            : isa<ForStmt>(loop) ? cast<ForStmt>(loop)->getCond()
                                                 : nullptr;
    return constantTruth(condition, function.getASTContext()) == false ||
           constantTrips(loop, function.getASTContext()) == 0u;
  }

  Rest visitExpression(Expr *node, Rest rest) {
    if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(node))
      return rest;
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
      if (binary->isAssignmentOp() ? !isOwnVariable(left)
                                   : forks.areFork(left, right, /*mayMerge=*/true))
        return work;
      if (binary->getOpcode() == BO_Assign)
        return visit(right, isVolatile(left) ? work : rest);
      if (isVolatile(right))
        return work;
    }
    const auto *step = dyn_cast<UnaryOperator>(node);
    if (isa<CXXNewExpr, CXXDeleteExpr, CXXThrowExpr, AtomicExpr>(node) ||
        (step && step->isIncrementDecrementOp() && !isOwnVariable(step->getSubExpr())))
      return work;
    return visitParts(node, isa<DeclRefExpr, StmtExpr>(node) ? rest : andArithmetic(rest));
  }

  Rest visitCall(CallExpr &call, Rest rest) {
    const FunctionDecl *callee = call.getDirectCallee();
    const SourceManager &sources = function.getASTContext().getSourceManager();
    const bool isSystems =
        callee && (callee->getBuiltinID() || sources.isInSystemHeader(callee->getLocation()));
    if (rest.level != Rest::Work && !isSystems)
      found.push_back({&call, rest, branches > 0});
    const Rest effect = callee ? effectOfCall(call, *callee, isSystems) : work;
    return effect.level == Rest::Work ? work : visitParts(&call, both(effect, andArithmetic(rest)));
  }

  /// Inlining may leave only arithmetic, as of `max` or of a trace that is off.
  Rest effectOfCall(const CallExpr &call, const FunctionDecl &callee, bool isSystems) {
    const auto *body = dyn_cast_or_null<CompoundStmt>(callee.getBody());
    if (callee.hasAttr<ConstAttr>() || callee.hasAttr<PureAttr>() || callee.isConstexpr() ||
        (callee.getBuiltinID() &&
         (callee.getName() == "__builtin_unreachable" || callee.getName() == "__builtin_assume")) ||
        (body && !callee.hasAttr<NoInlineAttr>() &&
         isa_and_nonnull<ReturnStmt>(body->body_front())))
      return nothing;
    if (isSystems && !body)
      return work;
    const Rest effect = file.effectOf(callee);
    const auto mayBeConstant = [&](const Expr *argument) {
      return origins.of(argument) == Known::Perhaps;
    };
    return effect.level != Rest::Doubtful || llvm::any_of(call.arguments(), mayBeConstant) ? effect
                                                                                           : work;
  }

  bool endsFork(const CompoundStmt &block, Stmt *const *item) const {
    const Stmt *second = *item;
    while (forks.isOwnCall(second) && item != block.body_begin() && isa<Expr>(*--item))
      if (forks.areFork(*item, second, /*mayMerge=*/false))
        return true;
    return false;
  }

  struct Found {
    const CallExpr *call;
    Rest rest;
    bool isInBranch;
  };

  const FunctionDecl &function;
  TailRecursion &file;
  const Forks forks{function};
  Origins origins{function};
  std::vector<Found> found;
  llvm::DenseMap<const LabelDecl *, Rest> atLabel;
  Rest whole, afterBreak = work;
  Ways cases;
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
  if (isNew && !function.isMain()) {
    effects.try_emplace(&function, work);
    const Endings endings(function, *this);
    entry->second = endings.lastCalls();
    effects[&function] = endings.effect();
    if (!entry->second.empty()) {
      byTypes[typesOf(function)].push_back(&function);
      if (function.isExternallyVisible())
        visibleByTypes[typesOf(function)].push_back(&function);
      if (isVirtual(&function))
        virtualByName[function.getDeclName().getAsOpaquePtr()].push_back(&function);
    }
  }
  return entry->second;
}

Rest TailRecursion::effectOf(const FunctionDecl &function) {
  const FunctionDecl *defined = nullptr;
  if (!function.getBody(defined))
    return {Rest::Nothing, &function};
  const auto [entry, isNew] = effects.try_emplace(defined, work);
  if (isNew && !defined->isDependentContext())
    entry->second = Endings(*defined, *this).effect();
  return entry->second;
}

bool TailRecursion::mayBeLast(const LastCall &call, bool fileIsComplete) {
  std::vector<bool *> chain;
  bool isLast = true;
  for (const FunctionDecl *awaited = call.awaited; awaited && isLast;) {
    const auto [entry, isNew] = vanishes.try_emplace(awaited, false);
    chain.push_back(&entry->second);
    if (!isNew || !awaited->hasBody()) {
      isLast = isNew ? !fileIsComplete : entry->second;
      break;
    }
    const Rest effect = effectOf(*awaited);
    isLast = effect.level != Rest::Work;
    awaited = effect.awaited;
  }
  for (bool *link : chain)
    *link = isLast;
  return isLast;
}

TailRecursion::Targets TailRecursion::targetsOf(const LastCall &call, const FunctionDecl &caller,
                                                const FunctionDecl *asked) {
  if (!mayBeLast(call, !asked))
    return {};
  const FunctionDecl *named = call.code->getDirectCallee(), *defined = nullptr;
  Targets found;
  if (named && named->getBody(defined))
    found.emplace_back(defined);
  else if (named && asked)
    return {asked};
  const bool isElsewhere = named && found.empty() && !isVirtual(named);
  if (!call.canBeJump || (isElsewhere ? !call.looksRecursive : named && !isVirtual(named)))
    return found;
  if (isElsewhere)
    found.emplace_back(&caller);
  const Types types = typesOf(*call.code, caller.getASTContext());
  found.emplace_back(isVirtual(named) ? &virtualByName[named->getDeclName().getAsOpaquePtr()]
                     : named          ? &visibleByTypes[types]
                                      : &byTypes[types]);
  return found;
}

TailRecursion::Targets TailRecursion::successorsOf(Target target, const FunctionDecl *asked) {
  if (const auto *group = std::get_if<const Functions *>(&target))
    return {(*group)->begin(), (*group)->end()};
  const FunctionDecl &function = *std::get<const FunctionDecl *>(target);
  Targets all;
  for (const LastCall &call : lastCallsOf(function))
    llvm::append_range(all, targetsOf(call, function, asked));
  return all;
}

bool TailRecursion::leadsBack(const LastCall &call, const FunctionDecl &function,
                              bool fileIsComplete) {
  const FunctionDecl *asked = fileIsComplete ? nullptr : &function;
  if (!cycles)
    cycles.emplace([this, asked](Target target) { return successorsOf(target, asked); });
  const bool recurs = llvm::any_of(targetsOf(call, function, asked),
                                   [&](Target target) { return cycles->join(&function, target); });
  if (!fileIsComplete) {
    cycles.reset();
    vanishes.clear();
  }
  return recurs;
}

} // namespace pragmeter
