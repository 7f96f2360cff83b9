#include "sites/bind/Candidates.h"

#include "sites/bind/Outline.h"
#include "sites/release/Differences.h"

#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtOpenMP.h>

using namespace clang;

namespace pragmeter {
namespace {

/// The last name in `expression` as written, which is the same in a template and its instances.
std::string nameIn(const Expr *expression) {
  if (const auto *reference = dyn_cast<DeclRefExpr>(expression))
    return reference->getDecl()->getNameAsString();
  if (const auto *overloads = dyn_cast<OverloadExpr>(expression))
    return overloads->getName().getAsString();
  if (const auto *dependent = dyn_cast<DependentScopeDeclRefExpr>(expression))
    return dependent->getDeclName().getAsString();
  if (const auto *dependent = dyn_cast<CXXDependentScopeMemberExpr>(expression))
    return dependent->getMember().getAsString();
  if (const auto *parameter = dyn_cast<SubstNonTypeTemplateParmExpr>(expression))
    return parameter->getParameter()->getNameAsString();
  if (const auto *member = dyn_cast<MemberExpr>(expression))
    return isa<CXXConversionDecl>(member->getMemberDecl())
               ? nameIn(member->getBase())
               : member->getMemberDecl()->getNameAsString();
  if (const auto *call = dyn_cast<CXXOperatorCallExpr>(expression))
    return nameIn(call->getArg(0));
  if (isa<CastExpr, ParenExpr, UnaryOperator, ArraySubscriptExpr, CallExpr, FullExpr,
          MaterializeTemporaryExpr, CXXBindTemporaryExpr, CXXUnresolvedConstructExpr>(expression) &&
      !expression->children().empty())
    return nameIn(cast<Expr>(*expression->child_begin()));
  return {};
}

std::string subjectOf(const Expr *operand, bool isGraph) {
  const std::string name = operand ? nameIn(operand) : "";
  if (isGraph)
    return name.empty() ? "graph" : "graph " + name;
  return name.empty() ? "kernel" : name;
}

bool isGlobal(const Decl *declaration) {
  return declaration->getDeclContext()->getRedeclContext()->isTranslationUnit();
}

std::optional<Candidate> recogniseLaunch(CallExpr &call) {
  if (const auto *kernel = dyn_cast<CUDAKernelCallExpr>(&call))
    return Candidate{
        &call, {kernel->getConfig()->getBeginLoc()}, subjectOf(call.getCallee(), false)};
  const DeclarationNameInfo callee = globalCallee(call);
  const IdentifierInfo *name = callee.getName().getAsIdentifierInfo();
  const LaunchFunction *function = name ? findLaunchFunction(name->getName()) : nullptr;
  if (!function || !(call.isTypeDependent() || call.getType()->isEnumeralType()))
    return std::nullopt;
  const Expr *operand =
      function->subject < call.getNumArgs() ? call.getArg(function->subject) : nullptr;
  return Candidate{
      &call, {callee.getLoc()}, subjectOf(operand, function->launchesGraph()), function};
}

std::optional<Candidate> recogniseOffload(OMPExecutableDirective &construct) {
  const OpenMPDirectiveKind kind = construct.getDirectiveKind();
  const bool runs = isOpenMPTargetExecutionDirective(kind);
  if (!runs && !isOpenMPTargetDataManagementDirective(kind))
    return std::nullopt;
  return Candidate{&construct,
                   {construct.getBeginLoc(), PRAGMETER_SITE_OFFLOAD},
                   runs ? "target" : release::nameOfDirective(kind).str()};
}

} // namespace

/// A program may load the driver itself, into global pointers with the functions' names.
DeclarationNameInfo globalCallee(const CallExpr &call) {
  const Expr *callee = call.getCallee()->IgnoreParenImpCasts();
  if (const auto *reference = dyn_cast<DeclRefExpr>(callee))
    return isGlobal(reference->getDecl()) ? reference->getNameInfo() : DeclarationNameInfo();
  const auto *overloads = dyn_cast<UnresolvedLookupExpr>(callee);
  return overloads && overloads->getNumDecls() > 0 && llvm::all_of(overloads->decls(), isGlobal)
             ? overloads->getNameInfo()
             : DeclarationNameInfo();
}

std::optional<Candidate> recognise(Stmt *node) {
  if (auto *call = dyn_cast<CallExpr>(node))
    return recogniseLaunch(*call);
  auto *construct = dyn_cast<OMPExecutableDirective>(node);
  return construct ? recogniseOffload(*construct) : std::nullopt;
}

void recoverSiteTokens(Stmt *body, SiteTokens &siteTokens) {
  walk(body, [&](Stmt *node) {
    if (const std::optional<Candidate> candidate = recognise(node))
      siteTokens.add(candidate->siteToken);
    if (const auto *lambda = dyn_cast<LambdaExpr>(node))
      recoverSiteTokens(lambda->getBody(), siteTokens);
    return true;
  });
}

} // namespace pragmeter
