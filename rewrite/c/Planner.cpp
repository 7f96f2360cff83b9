#include "rewrite/c/Planner.h"

#include "rewrite/c/parse/Mender.h"
#include "rewrite/c/parse/Skipped.h"
#include "sites/bind/Inlining.h"
#include "sites/bind/Steps.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ASTLambda.h>
#include <clang/AST/Attr.h>
#include <clang/AST/StmtOpenMP.h>
#include <fmt/format.h>

using namespace clang;

namespace pragmeter {
namespace {

/// Whether a reduction clause can be added, and then has a defined result.
bool canReduce(const OMPLoopDirective &loop) {
  const auto *parallelFor = dyn_cast<OMPParallelForDirective>(&loop);
  return !(parallelFor && parallelFor->hasCancel()) && !loop.hasClausesOfKind<OMPNogroupClause>();
}

void planIterations(Plan &plan, const Site &site) {
  const OMPLoopDirective *loop = site.openMPLoop;
  plan.reduces =
      site.flags & PRAGMETER_SITE_TEAM_ITERATIONS || isa_and_nonnull<OMPSimdDirective>(loop);
  plan.site.flags &= ~(PRAGMETER_SITE_TEAM_ITERATIONS | PRAGMETER_SITE_COUNTS_ITERATIONS);
  const auto *ordered = loop ? loop->getSingleClause<OMPOrderedClause>() : nullptr;
  // Nothing may stand between the loops that ordered(n) names.
  if (!site.loopBody || (ordered && ordered->getNumForLoops()) ||
      (plan.reduces && !canReduce(*loop))) {
    plan.reduces = false;
    return;
  }
  plan.loops = loop ? loop->getLoopsNumber() : 1;
  plan.site.flags |= PRAGMETER_SITE_COUNTS_ITERATIONS;
}

template <class T> void keepCommon(std::set<T> &kept, const std::set<T> &other) {
  std::erase_if(kept, [&](const T &value) { return !other.contains(value); });
}

} // namespace

void Planner::examine(FunctionDecl &function) {
  // The text is the template's, so an instance adds little, and nothing once Clang has refused it.
  if (function.isTemplateInstantiation() && function.isInvalidDecl())
    return;
  Stmt *own = function.getBody();
  const bool mayHaveSites =
      siteTokens.isUsers(own->getBeginLoc()) || !pragmas.within(function.getSourceRange()).empty();
  if (!checked.insert(&function).second)
    return;
  parsedFunctions.insert(own->getBeginLoc());
  if (function.isTemplateInstantiation() && mayHaveSites)
    instances.push_back(&function);
  if (!parsed || !pragmas.followErrors() || function.isTemplateInstantiation() || !mayHaveSites)
    return SiteFinder::examine(function);

  const Mended mended = mend(function, *parsed, pragmas);
  if (!mended.body)
    return leaveOut(function);
  function.setBody(mended.body);
  SiteFinder::examine(function);
  for (FunctionDecl *inner : mended.inner)
    examine(*inner);
  function.setBody(own);
}

void Planner::HandleTranslationUnit(ASTContext &context) {
  if (parsed && pragmas.followErrors())
    for (FunctionDecl *function : findSkipped(*parsed, parsedFunctions, siteTokens, context))
      examine(*function);
  SiteFinder::HandleTranslationUnit(context);
}

void Planner::leaveOut(const FunctionDecl &function) {
  constexpr const char *reason = "Pragmeter's parser cannot tell the ways out of the function";
  std::vector<Pragma *> own = pragmasOn(function, pragmas);
  llvm::append_range(own, pragmas.within(function.getBody()->getSourceRange()));
  for (Pragma *pragma : own)
    pragmas.reject(*pragma, reason);
  const PresumedLoc place = pragmas.sources.getPresumedLoc(function.getLocation());
  if (options.any() && place.isValid())
    remarks +=
        options.skipped(place.getFilename(), place.getLine(), function.getNameAsString(), reason);
}

Plan Planner::plan(const FunctionDecl &function, const Site &site) {
  const LangOptions &language = function.getASTContext().getLangOpts();
  if (function.isConstexpr() && !language.CPlusPlus14)
    pragmas.reject(*site.pragma, "in C++11 a constexpr function can hold no statement to measure "
                                 "with; build as C++14 or newer, or measure its caller");

  Plan plan;
  plan.site = site;
  if (site.end)
    plan.end = pragmas.before(site.end->location).size();
  plan.wrapsTry = site.shape == Site::Shape::Body && isa<CXXTryStmt>(site.statements[0]);
  plan.precedesDeclaration = isa_and_nonnull<DeclStmt>(site.next);
  plan.isConstexpr =
      function.isConstexpr() || (isLambdaCallOperator(&function) && language.CPlusPlus17);
  plan.hasInstances = function.isDependentContext() && language.CPlusPlus11;
  if (plan.hasInstances && site.pragma->name.empty() && !site.isSharedByInstances())
    namedByInstances.insert(function.getBody()->getBeginLoc());
  planIterations(plan, site);

  for (const Stmt *exit : site.exits)
    if (const auto *jump = dyn_cast<GotoStmt>(exit))
      plan.exitLabels.insert(jump->getLabel()->getName().str());
  // In an instance, a parameter may be one of a pack, which has no name of its own.
  for (const Result &result : site.results)
    if (!isa<ParmVarDecl>(result.variable) || !function.isTemplateInstantiation())
      plan.results.insert(result.variable->getName().str());
  for (const ReturnStmt *exit : site.returns)
    if (!isa<InitListExpr>(exit->getRetValue()->IgnoreImplicit()) &&
        exit->getRetValue()->IgnoreImpCasts()->getType()->isArithmeticType())
      plan.returnLines.insert(pragmas.sources.getPresumedLineNumber(exit->getReturnLoc()));
  return plan;
}

void Planner::planAutomatic(const FunctionDecl &function, const Site &site) {
  // The text is a template's, and is compiled for the device too if OpenMP is told so.
  if (function.isTemplateInstantiation() || function.hasAttr<OMPDeclareTargetDeclAttr>())
    return;
  Plan fresh = plan(function, site);
  fresh.hasInstances &= !site.isSharedByInstances();
  if (site.pragma->failed)
    remarks += options.skipped(site.file, site.line, site.name, site.pragma->whyFailed);
  else if (site.isChosen())
    chosenPlans.try_emplace(site.anchor, std::move(fresh));
  else
    automaticPlans.try_emplace(siteTokens.before(site.candidate.siteToken.location).size(),
                               std::move(fresh));
}

bool Planner::shouldSkipFunctionBody(Decl *declaration) {
  const FunctionDecl *function = declaration->getAsFunction();
  const bool skips =
      !siteTokens.isUsers(declaration->getLocation()) || (function && whyUnmeasurable(*function));
  if (skips)
    parsedFunctions.insert(declaration->getLocation());
  return skips;
}

/// All instances share the template's text, so any of them can withdraw its site.
void Planner::settled(const Site &site, bool isKept) {
  if (!isKept)
    chosenPlans.erase(site.anchor);
}

std::string Planner::weakDefinitions() const {
  std::string text;
  for (const FunctionDecl *function : measured)
    if (existsOnlyInline(*function) && !function->hasAttr<GNUInlineAttr>() &&
        !function->getASTContext().getLangOpts().GNUInline)
      text += fmt::format("extern __typeof__({0}) {0} __attribute__((__weak__));\n",
                          function->getNameAsString());
  return text;
}

LambdaAliases Planner::lambdaAliases() const {
  std::vector<const FunctionDecl *> named;
  for (const FunctionDecl *instance : instances)
    if (instance->getBody() && namedByInstances.contains(instance->getBody()->getBeginLoc()))
      named.push_back(instance);
  return findLambdaAliases(named);
}

void Planner::found(FunctionDecl &function, const std::vector<Site> &sites) {
  measured.push_back(&function);
  for (const Site &site : sites) {
    if (site.pragma->automatic) {
      planAutomatic(function, site);
      continue;
    }
    const size_t number = pragmas.before(site.pragma->location).size();
    Plan fresh = plan(function, site);
    Plan &kept = plans.try_emplace(number, fresh).first->second;

    // All instances share the template's text, and only they know the types of its results.
    if (!function.isDependentContext() && !instantiated.insert(number).second) {
      keepCommon(kept.results, fresh.results);
      keepCommon(kept.returnLines, fresh.returnLines);
    } else if (!function.isDependentContext()) {
      kept.results = std::move(fresh.results);
      kept.returnLines = std::move(fresh.returnLines);
    } else if (!kept.hasInstances) {
      fresh.results = std::move(kept.results);
      fresh.returnLines = std::move(kept.returnLines);
      kept = std::move(fresh);
    }
  }
}

} // namespace pragmeter
