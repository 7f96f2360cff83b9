#include "sites/SiteFinder.h"

#include "sites/bind/Steps.h"
#include "sites/read/Precompiled.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ASTLambda.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/RecursiveASTVisitor.h>
#include <clang/Frontend/CompilerInstance.h>

using namespace clang;

namespace pragmeter {
namespace {

bool isPrecompiling(const CompilerInstance &compiler) {
  const LangOptions &language = compiler.getLangOpts();
  const FrontendOptions &frontend = compiler.getFrontendOpts();
  return frontend.ProgramAction == frontend::GeneratePCH || language.isCompilingModule() ||
         !frontend.ModuleOutputPath.empty();
}

/// Sites that start at one place keep their order.
std::vector<Site> inSourceOrder(std::vector<Site> sites, const Pragmas &pragmas) {
  std::vector<Site *> order;
  llvm::append_range(order, llvm::make_pointer_range(sites));
  llvm::sort(order, [&](const Site *one, const Site *other) {
    const SourceLocation first = one->pragma->location, second = other->pragma->location;
    return first == second ? one < other : pragmas.isBefore(first, second);
  });
  std::vector<Site> sorted;
  sorted.reserve(sites.size());
  for (Site *site : order)
    sorted.push_back(std::move(*site));
  return sorted;
}

std::vector<Site> findSites(const FunctionScope &scope) {
  std::vector<Site> sites = bindPragmas(scope);
  addChosenSites(sites, scope);
  addAutomaticSites(sites, scope);
  sites = inSourceOrder(std::move(sites), scope.pragmas);
  for (Site &site : sites)
    for (const auto step : {fitToConstructs, checkJumps, readClauses, findResults, describe})
      if (!site.pragma->failed)
        step(site, scope);

  return sites;
}

} // namespace

/// Lists function definitions, so that none is changed while it is being walked.
class SiteFinder::Visitor : public RecursiveASTVisitor<Visitor> {
public:
  Visitor(const SiteFinder &finder, bool withInstances)
      : finder(finder), withInstances(withInstances) {}

  bool shouldVisitTemplateInstantiations() const { return withInstances; }
  bool shouldWalkTypesOfTypeLocs() const { return false; }

  bool TraverseDecl(Decl *declaration) {
    if (!declaration || (declaration->isInvalidDecl() && !finder.readsInvalid))
      return true;
    auto *function = dyn_cast<FunctionDecl>(declaration);
    if (function && function->doesThisDeclarationHaveABody() && function->getBody()) {
      if (!function->isImplicit() && !function->isDefaulted())
        functions.push_back(function);
      if (!mayHoldSite({function->getLocation(), function->getBody()->getEndLoc()}))
        return true;
    } else if (isa<TagDecl, NamespaceDecl>(declaration) &&
               !mayHoldSite(declaration->getSourceRange())) {
      return true;
    }
    return RecursiveASTVisitor::TraverseDecl(declaration);
  }

  bool VisitLambdaExpr(LambdaExpr *lambda) {
    if (lambda->getCallOperator()->getBody())
      functions.push_back(lambda->getCallOperator());
    return true;
  }

  bool VisitCXXDefaultInitExpr(CXXDefaultInitExpr *use) { return TraverseStmt(use->getExpr()); }

  std::vector<FunctionDecl *> functions;

private:
  bool mayHoldSite(SourceRange range) const {
    return (finder.options.any() && finder.siteTokens.isUsers(range.getEnd())) ||
           !finder.pragmas.within(range).empty() || !finder.siteTokens.within(range).empty();
  }

  const SiteFinder &finder;
  const bool withInstances;
};

SiteFinder::SiteFinder(CompilerInstance &compiler, AutoOptions options, TokenObserver observer)
    : pragmas(compiler.getSourceManager()),
      siteTokens(compiler.getSourceManager(), compiler.getLangOpts()), options(std::move(options)),
      precompiles(isPrecompiling(compiler)) {
  const auto &inputs = compiler.getFrontendOpts().Inputs;
  readPragmasInto(pragmas, siteTokens, compiler.getPreprocessor(),
                  !inputs.empty() && inputs.front().isPreprocessed(), std::move(observer));
}

bool SiteFinder::HandleTopLevelDecl(DeclGroupRef group) {
  for (Decl *declaration : group)
    search(*declaration);
  return true;
}

void SiteFinder::HandleInlineFunctionDefinition(FunctionDecl *function) { search(*function); }

void SiteFinder::search(Decl &declaration) {
  const auto *function = dyn_cast<FunctionDecl>(&declaration);
  if (function && function->getASTContext().getExternalSource())
    if (const FunctionDecl *pattern = function->getTemplateInstantiationPattern();
        pattern && pattern->isFromASTFile()) {
      loadPragmas(*pattern, pragmas);
      if (pattern->getBody() && siteTokens.isUsers(pattern->getLocation()))
        recoverSiteTokens(pattern->getBody(), siteTokens);
    }
  if (pragmas.all().empty() && siteTokens.all().empty() && !options.any())
    return;
  Visitor visitor(*this, /*withInstances=*/isa<TranslationUnitDecl>(declaration));
  visitor.TraverseDecl(&declaration);
  for (FunctionDecl *each : visitor.functions)
    examine(*each);
}

void SiteFinder::examine(FunctionDecl &function) {
  std::vector<Pragma *> own = pragmasOn(function, pragmas);
  const SourceRange body = function.getBody()->getSourceRange();
  llvm::append_range(own, pragmas.within(body));
  hasMain |= function.isMain();
  const bool chooses = options.any() && siteTokens.isUsers(body.getBegin());
  if ((own.empty() && siteTokens.within(body).empty() && !chooses) ||
      !examined.insert(&function).second)
    return;

  const Outline outline(function.getBody(), pragmas);
  const JumpTable jumps(outline);
  const FunctionScope scope{function, outline, jumps,         pragmas, siteTokens,
                            options,  digests, tailRecursion, anchors};
  std::vector<Site> sites = findSites(scope);
  postpone(sites, function);
  templates.see(sites, function, pragmas);
  dropFailed(sites);
  nest(sites, scope);
  if (!sites.empty())
    found(function, sites);

  if (function.isDependentContext()) {
    hasLooseLambda |= isLambdaCallOperator(&function) && !function.getParentFunctionOrMethod();
    if (precompiles && !own.empty())
      storePragmas(function, own);
  }
}

bool SiteFinder::recursInTail(const Site &site, const FunctionDecl &function, bool fileIsComplete) {
  return llvm::any_of(site.lastCalls, [&](const LastCall &call) {
    return tailRecursion.leadsBack(call, function, fileIsComplete);
  });
}

/// A precompiled file cannot wait, since others continue it.
void SiteFinder::postpone(std::vector<Site> &sites, const FunctionDecl &function) {
  for (Site &site : sites) {
    if (precompiles && recursInTail(site, function, /*fileIsComplete=*/false))
      pragmas.reject(*site.pragma, skipping::tailRecursion);
    if (precompiles)
      site.lastCalls.clear();
    if (!site.lastCalls.empty())
      unsettled.emplace_back(site, &function);
  }
}

void SiteFinder::remarkOn(const Site &site, std::string_view reason) {
  if (skipped.insert(site.anchor).second)
    remarks += options.skipped(site.file, site.line, site.name, reason);
}

void SiteFinder::dropFailed(std::vector<Site> &sites) {
  for (const Site &site : sites)
    if (site.pragma->failed && site.isChosen())
      remarkOn(site, site.pragma->whyFailed);
  std::erase_if(sites, [](const Site &site) { return site.pragma->failed; });
}

void SiteFinder::HandleTranslationUnit(ASTContext &context) {
  // Clang announces no instance of a lambda in a variable template or a member's initialiser.
  if (hasLooseLambda)
    search(*context.getTranslationUnitDecl());

  for (const auto &[site, function] : std::exchange(unsettled, {})) {
    const bool recurs = recursInTail(site, *function, /*fileIsComplete=*/true);
    if (recurs)
      remarkOn(site, skipping::tailRecursion);
    settled(site, !recurs);
  }
  for (const auto [site, reason] : templates.withdrawn()) {
    if (reason)
      remarkOn(*site, reason);
    withdraw(*site);
  }

  const SourceManager &sources = pragmas.sources;
  remarks += options.unmatchedRules(
      sources.getBufferName(sources.getLocForStartOfFile(sources.getMainFileID())), hasMain);
  for (Pragma *pragma : pragmas.all())
    if (!pragma->bound)
      pragmas.reject(*pragma, pragma->verb == Verb::Region || pragma->verb == Verb::Ignore
                                  ? "no function definition or statement follows this directive; "
                                    "move it above the code to measure"
                                  : "this directive belongs inside a function; move it there");
}

} // namespace pragmeter
