#include "sites/bind/Loops.h"
#include "sites/bind/OpenACC.h"
#include "sites/bind/Steps.h"
#include "sites/directive/SiteIdentity.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ASTLambda.h>
#include <clang/AST/ExprCXX.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

using namespace clang;

namespace pragmeter {
namespace {

/// A lambda's type is printed with its file, whose directory differs from build to build.
struct WithoutDirectories final : PrintingCallbacks {
  std::string remapPath(StringRef path) const override {
    return llvm::sys::path::filename(path).str();
  }
};

const FunctionDecl *enclosingFunction(const FunctionDecl &function) {
  for (const DeclContext *outer = function.getLexicalParent(); outer;
       outer = outer->getLexicalParent())
    if (const auto *found = dyn_cast<FunctionDecl>(outer))
      return found;
  return nullptr;
}

struct FunctionName {
  std::string plain;
  std::string signature;
};

FunctionName nameOf(const FunctionDecl &function) {
  static const WithoutDirectories callbacks;
  PrintingPolicy policy = function.getASTContext().getPrintingPolicy();
  policy.SuppressUnwrittenScope = true;
  policy.Callbacks = &callbacks;

  std::string plain;
  llvm::raw_string_ostream name(plain);
  if (isLambdaCallOperator(&function)) {
    name << "lambda";
    if (const TemplateArgumentList *arguments = function.getTemplateSpecializationArgs())
      printTemplateArgumentList(name, arguments->asArray(), policy);
    const FunctionDecl *outer = enclosingFunction(function);
    if (!outer)
      return {plain, plain};
    const FunctionName outerName = nameOf(*outer);
    return {outerName.plain + ": " + plain, outerName.signature + ": " + plain};
  }

  function.getNameForDiagnostic(name, policy, /*Qualified=*/true);
  const auto *type = function.getType()->getAs<FunctionProtoType>();
  if (!function.getASTContext().getLangOpts().CPlusPlus || function.isExternC() ||
      function.isMain() || !type)
    return {plain, plain};
  std::string signature = plain + "(";
  llvm::ListSeparator comma;
  for (const QualType parameter : type->param_types())
    signature.append(StringRef(comma)).append(parameter.getAsString(policy));
  signature += type->isConst() ? ") const" : ")";
  if (type->getRefQualifier() != RQ_None)
    signature += type->getRefQualifier() == RQ_LValue ? " &" : " &&";
  return {plain, signature};
}

const FunctionDecl &outermost(const FunctionDecl &function) {
  const FunctionDecl *outer = enclosingFunction(function);
  return outer ? outermost(*outer) : function;
}

const FunctionDecl &asWritten(const FunctionDecl &function) {
  const FunctionDecl *pattern = function.getTemplateInstantiationPattern();
  return pattern ? *pattern : function;
}

/// Counts in the outermost function. A lambda outside any has no name, so only its file sets it
/// apart.
unsigned countEarlier(const Tally &tally, const std::string &kind, SourceLocation place,
                      const FunctionDecl &function) {
  const FunctionDecl &outer = outermost(function);
  return isLambdaCallOperator(&outer) ? tally.beforeInItsFile(kind, place)
                                      : tally.within(kind, {asWritten(outer).getLocation(), place});
}

/// Counts pragmas and not sites, which differ between the instances of a template.
unsigned ordinalOf(const Site &site, const FunctionScope &scope) {
  const FunctionDecl &function = scope.function;
  if (site.shape == Site::Shape::Body && !isLambdaCallOperator(&function) &&
      !enclosingFunction(function))
    return 0;
  return 1 +
         countEarlier(scope.pragmas.regions, site.pragma->name, site.pragma->location, function);
}

/// Counts site tokens, for the same reason. Directives do not count, so adding one keeps these ids.
unsigned automaticOrdinalOf(const Site &site, const FunctionScope &scope) {
  const SiteToken &own = site.candidate.siteToken;
  return countEarlier(scope.siteTokens.kinds, std::to_string(own.kind), own.location,
                      scope.function);
}

// The kinds of anchors, beside the names of MPI's calls.
constexpr const char *lambdaAnchor = "lambda", *loopAnchor = "loop", *openACCAnchor = "acc";

void addAnchors(Stmt *body, Tally &anchors) {
  const auto add = [&](const std::string &kind, SourceLocation anchor) {
    if (anchor.isValid())
      anchors.add(kind, anchor);
  };
  walk(body, [&](Stmt *node) {
    if (auto *lambda = dyn_cast<LambdaExpr>(node)) {
      add(lambdaAnchor, lambda->getBody()->getBeginLoc());
      addAnchors(lambda->getBody(), anchors);
    } else if (const auto *call = dyn_cast<CallExpr>(node)) {
      const DeclarationNameInfo callee = mpiCallee(*call);
      if (callee.getName())
        add(callee.getAsString(), callee.getLoc());
    } else if (asOpenACC(node).name || repeats(node)) {
      add(repeats(node) ? loopAnchor : openACCAnchor, node->getBeginLoc());
    }
    return true;
  });
}

/// Counts a site's like in the function as written, with its lambdas.
unsigned chosenOrdinalOf(const Site &site, const FunctionScope &scope) {
  const FunctionDecl *outer = &scope.function;
  while (outer && isLambdaCallOperator(outer))
    outer = enclosingFunction(*outer);
  if (site.shape == Site::Shape::Body && outer == &scope.function)
    return 0;
  Stmt *body = outer ? asWritten(*outer).getBody() : nullptr;
  if (!body)
    return site.line;
  const auto [entry, isNew] = scope.anchors.try_emplace(body, scope.pragmas.sources);
  Tally &anchors = entry->second;
  if (isNew)
    addAnchors(body, anchors);
  const std::string kind = site.shape == Site::Shape::Body         ? lambdaAnchor
                           : site.shape == Site::Shape::Expression ? site.candidate.subject
                           : site.isOpenACC()                      ? openACCAnchor
                                                                   : loopAnchor;
  // Clang may have dropped a lambda with its statement. No count reaches such a number.
  return anchors.has(kind, site.anchor) || !scope.pragmas.followErrors()
             ? anchors.before(kind, site.anchor) + 1
             : ~site.line;
}

SourceLocation startOf(const Site &site, const FunctionDecl &function) {
  if (site.candidate.code)
    return site.candidate.code->getBeginLoc();
  if (site.shape == Site::Shape::Body)
    return isLambdaCallOperator(&function)
               ? cast<CXXMethodDecl>(function).getParent()->getLocation()
               : asWritten(function).getInnerLocStart();
  if (site.statements.empty())
    return site.pragma->location;
  const Stmt *first = site.statements[0];
  while (const auto *attributed = dyn_cast<AttributedStmt>(first))
    first = attributed->getSubStmt();
  return first->getBeginLoc();
}

} // namespace

void describe(Site &site, const FunctionScope &scope) {
  const FunctionDecl &function = scope.function;
  const SourceManager &sources = scope.pragmas.sources;
  const SourceLocation start = sources.getExpansionLoc(startOf(site, function));
  const PresumedLoc place = sources.getPresumedLoc(start);
  SmallString<128> file(place.getFilename());
  function.getASTContext().getLangOpts().remapPathPrefix(file);
  site.file = file.str();
  site.line = place.getLine();
  site.digest = scope.digests.of(place.getFilename());

  // The instances of a template share the name that the user gave, or the kernel's, so they
  // share a row.
  const std::string &given = site.pragma->name, &subject = site.candidate.subject;
  const bool namesFunction = given.empty() && !site.isSharedByInstances();
  const FunctionName name = nameOf(namesFunction ? function : asWritten(outermost(function)));
  site.function = name.signature;
  site.name = given.empty()
                  ? defaultName(site.flags & PRAGMETER_SITE_MPI ? PRAGMETER_SITE_LAUNCH : site.kind,
                                name.plain, site.file, site.line, subject)
                  : given;
  if (given.empty() && site.shape == Site::Shape::Body && isLambdaCallOperator(&function))
    site.name += " at " + llvm::sys::path::filename(file).str() + ":" + std::to_string(site.line);

  // The line break keeps an `add` and an automatic site from the id of a named region.
  if (site.shape == Site::Shape::Point)
    site.id = siteId(site.file, site.function, "\nadd", site.line << 2 | (site.flags & 3));
  else if (const unsigned ordinal = site.isChosen() ? chosenOrdinalOf(site, scope) : 0)
    site.id =
        siteId(site.file, site.function, "\nauto " + std::to_string(site.kind) + subject, ordinal);
  else if (site.pragma->automatic && !site.isChosen())
    site.id = siteId(site.file, site.function, "\n" + subject, automaticOrdinalOf(site, scope));
  else
    site.id = siteId(site.file, site.function, given, ordinalOf(site, scope));
  if (!outermost(function).isExternallyVisible() && sources.isInMainFile(start))
    site.flags |= PRAGMETER_SITE_FILE_LOCAL;
}

} // namespace pragmeter
