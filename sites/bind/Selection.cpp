// Chooses the functions, loops, OpenACC constructs and MPI calls that --auto measures.
#include "sites/bind/Folding.h"
#include "sites/bind/Inlining.h"
#include "sites/bind/Loops.h"
#include "sites/bind/OpenACC.h"
#include "sites/bind/Steps.h"
#include "sites/release/Differences.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtOpenMP.h>

using namespace clang;

namespace pragmeter {
namespace {

constexpr const char *element =
    "its function is inline or pure, and gives a value that a loop may want to vectorise";

/// An ifunc's resolver runs before the program is linked. Its ifunc is declared only later.
bool mayResolve(const FunctionDecl &function) {
  const QualType result = function.getReturnType();
  bool found = false;
  walk(function.getBody(), [&](Stmt *node) {
    const auto *name = dyn_cast<DeclRefExpr>(node);
    const auto *named = name ? dyn_cast<FunctionDecl>(name->getDecl()) : nullptr;
    const auto *exit = dyn_cast<ReturnStmt>(node);
    const Expr *value =
        exit && exit->getRetValue() ? exit->getRetValue()->IgnoreParenCasts() : nullptr;
    found |= (named && named->getIdentifier() && named->getName() == "__builtin_cpu_init") ||
             (value && result->isPointerType() &&
              (value->getType()->isFunctionType() || value->getType()->isFunctionPointerType()));
    return !found;
  });
  return found;
}

const char *whyNoSites(const FunctionDecl &function, const Pragmas &pragmas) {
  if (llvm::any_of(pragmasOn(function, pragmas),
                   [](auto *one) { return one->verb == Verb::Ignore; }))
    return skipping::ignored;
  if (function.hasAttr<OMPDeclareSimdDeclAttr>())
    return skipping::vectorised;
  if (function.hasAttr<NoInstrumentFunctionAttr>() || function.hasAttr<AnyX86InterruptAttr>())
    return "its attributes forbid instrumenting it";
  if (function.hasAttr<OMPDeclareTargetDeclAttr>() ||
      llvm::any_of(function.redecls(),
                   [](const FunctionDecl *each) { return release::isOpenACCRoutine(*each); }) ||
      (function.hasAttr<CUDADeviceAttr>() && !function.getAttr<CUDADeviceAttr>()->isImplicit()))
    return "it is also compiled for a device";
  if (existsOnlyInline(function))
    return "it is 'inline' with no external definition here, so the link may need it to be inlined";
  if (mayResolve(function))
    return "it may resolve an ifunc, before the program has been loaded";
  return whyUnmeasurable(function);
}

bool isMeantToVectorise(const Stmt *statement) {
  if (const auto *construct = dyn_cast<OMPExecutableDirective>(statement))
    return isOpenMPSimdDirective(construct->getDirectiveKind()) ||
           isOpenMPGenericLoopDirective(construct->getDirectiveKind());
  const auto *attributed = dyn_cast<AttributedStmt>(statement);
  return attributed && llvm::any_of(attributed->getAttrs(), [](const Attr *attribute) {
           const auto *hint = dyn_cast<LoopHintAttr>(attribute);
           return hint && hint->getState() != LoopHintAttr::Disable &&
                  (hint->getOption() == LoopHintAttr::Vectorize ||
                   hint->getOption() == LoopHintAttr::VectorizeWidth);
         });
}

/// A region is a scope, which would end the life of these too soon.
bool holdsObject(Stmt *call) {
  bool found = false;
  walk(call, [&](Stmt *part) {
    return !(found |= isa<CXXBindTemporaryExpr, CompoundLiteralExpr, PackExpansionExpr>(part));
  });
  return found;
}

/// In a template, a callee may be no more than a name.
bool callsItself(Stmt *code, const FunctionDecl &function) {
  bool found = false;
  walk(code, [&](Stmt *part) {
    const auto *call = dyn_cast<CallExpr>(part);
    const auto *unresolved = dyn_cast<OverloadExpr>(part);
    return !(found |= (call && declaresSameEntity(call->getDirectCallee(), &function)) ||
                      (unresolved && unresolved->getName() == function.getDeclName()));
  });
  return found;
}

class Selector {
public:
  Selector(std::vector<Site> &sites, const FunctionScope &scope)
      : sites(sites), scope(scope), function(scope.function), options(scope.options) {}

  void run() {
    // Only the instances of a template know what they call.
    if (!function.isDependentContext())
      for (const LastCall &call : scope.tailRecursion.lastCallsOf(function))
        lastCalls.emplace(scope.outline.span(call.code).first, call);
    for (const Site &site : sites)
      if (site.shape == Site::Shape::Statement && site.pragma->verb == Verb::Region)
        directed.insert(subjectOf(site.statements[0]));
    for (const Pragma *pragma : scope.pragmas.within(scope.outline.body->getSourceRange()))
      if (const Outline::Place *place = scope.outline.placeAfter(*pragma);
          pragma->verb == Verb::Ignore && place && place->statement)
        ignored.insert(subjectOf(place->statement));
    const char *obstacle = whyNoSites(function, scope.pragmas);
    if (options.functions && (sites.empty() || sites[0].shape != Site::Shape::Body))
      offerFunction(obstacle);
    visit(scope.outline.body, 0, obstacle);
  }

private:
  /// What a directive above `statement` stands for.
  Stmt *subjectOf(Stmt *statement) const {
    if (Stmt *outer = scope.outline.parent(statement); asOpenACC(outer).isLoop)
      return outer;
    Stmt *loop = loopUnder(statement);
    return loop ? loop : statement;
  }

  void offerFunction(const char *obstacle) {
    Stmt *body = scope.outline.body;
    if (!obstacle && !isa<CompoundStmt>(body))
      obstacle = "it is a coroutine, or its body is a try block";
    offer({.shape = Site::Shape::Body,
           .statements = {body},
           .kind = PRAGMETER_SITE_FUNCTION,
           .flags = callsItself(body, function) ? PRAGMETER_SITE_CALLS_ITSELF : 0U},
          body->getBeginLoc(), obstacle, doubtOfFunction());
  }

  const char *doubtOfFunction() const {
    if (isLikelyInlined(function) || function.hasAttr<AlwaysInlineAttr>())
      return skipping::small;
    if (mayBeInlined(function) && doesNothing(function))
      return skipping::idle;
    if (isElement)
      return element;
    return options.fusesProducts && mayBeInlined(function) && returnsProduct(function)
               ? skipping::product
               : nullptr;
  }

  const char *doubtOfLoop(Stmt &statement, Stmt &loop) const {
    if (unrolled.contains(&loop))
      return skipping::shortLoop;
    if (doesNothing(statement, function.getASTContext()))
      return skipping::idle;
    if (isElement)
      return element;
    // The function's own region holds its time, in a smaller frame.
    const bool isCovered = !sites.empty() && sites[0].shape == Site::Shape::Body &&
                           !sites[0].pragma->failed && !sites[0].doubt;
    return isCovered && !isa<OMPExecutableDirective>(statement) && callsItself(&loop, function)
               ? skipping::recursiveLoop
               : nullptr;
  }

  void visit(Stmt *node, unsigned depth, const char *obstacle) {
    Stmt *loop = loopUnder(node);
    if (!obstacle && (ignored.contains(node) || (loop && ignored.contains(loop))))
      obstacle = skipping::ignored;
    if (loop && seen.insert(loop).second && ++depth <= options.loopDepth)
      offerLoop(*node, *loop, depth, obstacle);
    if (asOpenACC(node).name && (options.functions || options.loops) && !directed.contains(node))
      offerOpenACC(*node, obstacle);
    if (auto *call = dyn_cast<CallExpr>(node); call && options.mpi && seen.insert(call).second)
      offerCall(*call, obstacle);
    if (!obstacle && isMeantToVectorise(node))
      obstacle = skipping::vectorised;
    if (const auto *construct = dyn_cast<OMPLoopDirective>(node);
        !obstacle && construct && construct->hasClausesOfKind<OMPOrderedClause>())
      obstacle = "it is in an ordered loop";
    if (runsAsWritten(node))
      forEachChild(node, [&](Stmt *child) { visit(child, depth, obstacle); });
  }

  void offerLoop(Stmt &statement, Stmt &loop, unsigned depth, const char *obstacle) {
    // An offload construct is a site already.
    if (!options.loops || directed.contains(&loop) || !runsAsWritten(&statement) ||
        scope.pragmas.sources.isInSystemMacro(loop.getBeginLoc()))
      return;
    if ((depth > 1 || mayBeInlined(function)) &&
        becomesStraightLine(&statement, function.getASTContext()))
      walk(&statement, [this](Stmt *part) { return unrolled.insert(part).second; });
    offer({.statements = {&statement}, .kind = PRAGMETER_SITE_LOOP}, loop.getBeginLoc(), obstacle,
          doubtOfLoop(statement, loop));
  }

  void offerOpenACC(Stmt &construct, const char *obstacle) {
    offer({.candidate = {.subject = asOpenACC(&construct).name},
           .statements = {&construct},
           .kind = asOpenACC(&construct).isLoop ? PRAGMETER_SITE_LOOP : PRAGMETER_SITE_BLOCK},
          construct.getBeginLoc(), obstacle, nullptr);
  }

  void offerCall(CallExpr &call, const char *obstacle) {
    const DeclarationNameInfo callee = mpiCallee(call);
    if (!callee.getName())
      return;
    if (!obstacle && holdsObject(&call))
      obstacle = "an argument is a temporary object";
    if (!obstacle && llvm::any_of(call.arguments(), [&](Expr *argument) {
          return !becomesStraightLine(argument, function.getASTContext());
        }))
      obstacle = "an argument calls a function, whose work would count as waiting";
    offer({.shape = Site::Shape::Expression,
           .candidate = {.subject = callee.getAsString()},
           .statements = {&call},
           .flags = PRAGMETER_SITE_MPI},
          callee.getLoc(), obstacle, nullptr);
  }

  /// Naming a site in the filter overrules a doubt, but no obstacle.
  void offer(Site site, SourceLocation anchor, const char *obstacle, const char *doubt) {
    Pragmas &pragmas = scope.pragmas;
    const SourceLocation start = site.statements[0]->getBeginLoc();
    site.pragma = &pragmas.imply(start.isValid() ? start : anchor);
    site.anchor = anchor;
    site.flags |= PRAGMETER_SITE_AUTOMATIC;
    describe(site, scope);
    const Filter::Choice choice =
        options.choose({.name = site.name, .function = site.function, .file = site.file});
    if (choice == Filter::Choice::Excluded)
      obstacle = skipping::filtered;
    if (choice == Filter::Choice::Named)
      doubt = nullptr;
    if (!obstacle && function.isDependentContext())
      site.doubt = doubt;
    else if (obstacle || doubt)
      pragmas.reject(*site.pragma, obstacle ? obstacle : doubt);
    if (!obstacle && choice != Filter::Choice::Named && !(site.flags & PRAGMETER_SITE_MPI)) {
      const Outline::Span span = scope.outline.span(site.statements[0]);
      for (auto call = lastCalls.lower_bound(span.first);
           call != lastCalls.end() && span.contains(call->first); ++call)
        site.lastCalls.push_back(call->second);
    }
    const auto place = site.shape == Site::Shape::Body ? sites.begin() : sites.end();
    sites.insert(place, std::move(site));
  }

  std::vector<Site> &sites;
  const FunctionScope &scope;
  const FunctionDecl &function;
  AutoOptions &options;
  const bool isElement = isElementFunction(function);
  std::multimap<unsigned, LastCall> lastCalls; ///< By their numbers in the outline.
  llvm::DenseSet<const Stmt *> directed, ignored, seen, unrolled;
};

} // namespace

DeclarationNameInfo mpiCallee(const CallExpr &call) {
  const DeclarationNameInfo callee = globalCallee(call);
  const IdentifierInfo *name = callee.getName().getAsIdentifierInfo();
  return name && name->getName().starts_with("MPI_") && isMpiCall(name->getName()) &&
                 !call.getType()->isVoidType()
             ? callee
             : DeclarationNameInfo();
}

void addChosenSites(std::vector<Site> &sites, const FunctionScope &scope) {
  if (scope.options.any() && scope.siteTokens.isUsers(scope.outline.body->getBeginLoc()))
    Selector(sites, scope).run();
}

} // namespace pragmeter
