#include "sites/bind/Steps.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ASTLambda.h>
#include <clang/AST/Attr.h>
#include <clang/AST/StmtOpenMP.h>

using namespace clang;

namespace pragmeter {
namespace {

/// Whether something that `statement` creates lives on to the end of the enclosing block.
bool outlivesStatement(Stmt *statement, const LangOptions &language) {
  if (isa<DeclStmt>(statement))
    return true;
  bool found = false;
  if (isa<Expr>(statement) && !language.CPlusPlus)
    walk(statement, [&](Stmt *part) { return !(found |= isa<CompoundLiteralExpr>(part)); });
  return found;
}

class Binder {
public:
  explicit Binder(const FunctionScope &scope)
      : function(scope.function), outline(scope.outline), pragmas(scope.pragmas) {}

  std::vector<Site> bind() {
    for (Pragma *pragma : pragmasOn(function, pragmas))
      if (accept(*pragma))
        bindToFunction(*pragma);
    for (Pragma *pragma : pragmas.within(outline.body->getSourceRange()))
      if (!outline.isInNestedFunction(*pragma) && accept(*pragma))
        bindToPlace(*pragma);
    for (const size_t index : open)
      unpaired(*sites[index].pragma, "this 'begin' has no 'end'; add '#pragma meter end' further "
                                     "down in the same block");
    std::erase_if(sites, [](const Site &site) {
      return site.pragma->failed || (site.pragma->verb == Verb::Begin && !site.end);
    });
    return std::move(sites);
  }

private:
  bool accept(Pragma &pragma) {
    pragma.bound = true;
    if (const char *reason = whyUnmeasurable(function); reason && pragma.verb != Verb::Ignore)
      pragmas.reject(pragma, reason);
    return !pragma.failed;
  }

  /// An instance lacks the branches that `if constexpr` discarded; its pattern gets the errors.
  void misplaced(Pragma &pragma, const llvm::Twine &message) {
    if (!function.isTemplateInstantiation() && !isInTemplateInstance())
      pragmas.reject(pragma, message);
  }

  bool isInTemplateInstance() const {
    for (const DeclContext *outer = function.getParent(); outer; outer = outer->getParent())
      if (const auto *enclosing = dyn_cast<FunctionDecl>(outer))
        if (enclosing->isTemplateInstantiation())
          return true;
    return false;
  }

  void unpaired(Pragma &pragma, const llvm::Twine &message) {
    if (!pragmas.hasMalformed)
      misplaced(pragma, message);
  }

  void bindToFunction(Pragma &pragma) {
    if (pragma.verb == Verb::Ignore)
      return;
    if (isa<CoroutineBodyStmt>(outline.body))
      return pragmas.reject(pragma, "a coroutine can be suspended while its region is open; "
                                    "measure the statements between its suspensions instead");
    // A constructor's or destructor's `try` also guards its members, and must stay outermost.
    auto *guarded = dyn_cast<CXXTryStmt>(outline.body);
    const bool keepsTry = guarded && isa<CXXConstructorDecl, CXXDestructorDecl>(function);
    sites.push_back({.pragma = &pragma,
                     .shape = Site::Shape::Body,
                     .statements = {keepsTry ? guarded->getTryBlock() : outline.body},
                     .kind = PRAGMETER_SITE_FUNCTION});
  }

  void bindToPlace(Pragma &pragma) {
    const Outline::Place *place = outline.placeAfter(pragma);
    if (!place)
      return misplaced(pragma, "this stands in the middle of a statement; move it above one");
    if (pragma.verb == Verb::Region || pragma.verb == Verb::Ignore)
      return bindToStatement(pragma, *place);

    if (!sites.empty() && sites.back().pragma->verb == Verb::Region && lastPlace == place)
      misplaced(*sites.back().pragma,
                "another directive follows this one; move it directly above the code to measure");
    if (pragma.verb == Verb::Add)
      sites.push_back({.pragma = &pragma,
                       .shape = Site::Shape::Point,
                       .block = place->block,
                       .next = place->statement,
                       .kind = PRAGMETER_SITE_ADD});
    else if (!place->block)
      misplaced(pragma, "'begin' and 'end' must stand directly in a block; add braces");
    else if (pragma.verb == Verb::Begin)
      begin(pragma, *place);
    else
      end(pragma, *place);
  }

  void bindToStatement(Pragma &pragma, const Outline::Place &place) {
    Stmt *statement = place.statement;
    if (!statement)
      return misplaced(pragma, "nothing follows this directive in its block; move it above the "
                               "code to measure");
    if (pragma.verb == Verb::Ignore)
      return;
    if (labelled(statement))
      return misplaced(pragma, "a label follows this directive; move it below the label");

    lastPlace = &place;
    Site &site = sites.emplace_back(Site{.pragma = &pragma, .statements = {statement}});
    if (place.block && outlivesStatement(statement, function.getASTContext().getLangOpts())) {
      site.shape = Site::Shape::Run;
      site.block = place.block;
      site.next = outline.nextItem(statement);
      site.declares = true;
    }
  }

  void begin(Pragma &pragma, const Outline::Place &place) {
    open.push_back(sites.size());
    sites.push_back({.pragma = &pragma,
                     .shape = Site::Shape::Run,
                     .block = place.block,
                     .next = place.statement});
  }

  void end(Pragma &pragma, const Outline::Place &place) {
    if (open.empty())
      return unpaired(pragma, "this 'end' has no 'begin'; add one above it in the same block");
    Site &site = sites[open.back()];
    open.pop_back();
    if (site.block != place.block)
      return pragmas.reject(pragma,
                            "this 'end' is not in the same block as its 'begin'; move "
                            "one of them",
                            site.pragma->location, "the 'begin' is here");
    if (!pragma.name.empty() && pragma.name != site.pragma->name)
      return pragmas.reject(pragma,
                            "this 'end' names another region than the innermost open "
                            "one; end that first, or correct the name",
                            site.pragma->location, "the innermost 'begin' is here");
    site.end = &pragma;
    site.statements = outline.items(site.next, place.statement);
    site.next = place.statement;
    site.declares = llvm::any_of(site.statements, [&](Stmt *statement) {
      return outlivesStatement(statement, function.getASTContext().getLangOpts());
    });
  }

  FunctionDecl &function;
  const Outline &outline;
  Pragmas &pragmas;
  std::vector<Site> sites;
  std::vector<size_t> open;
  const Outline::Place *lastPlace = nullptr;
};

} // namespace

const char *whyUnmeasurable(const FunctionDecl &function) {
  // A lambda has no attributes of its own to say that it is in a kernel.
  for (const DeclContext *outer = &function; outer; outer = outer->getLexicalParent())
    if (const auto *code = dyn_cast<FunctionDecl>(outer))
      if (code->hasAttr<CUDAGlobalAttr>() ||
          (code->hasAttr<CUDADeviceAttr>() && !code->hasAttr<CUDAHostAttr>()))
        return "device code cannot be measured from inside; move this to the host code that "
               "launches it";
  if (function.isConsteval())
    return "a consteval function never runs in the program; remove this directive";
  if (function.hasAttr<NakedAttr>())
    return "a naked function has no frame to measure in; move this to its caller";
  return nullptr;
}

std::vector<Pragma *> pragmasOn(const FunctionDecl &function, const Pragmas &pragmas) {
  const bool isLambda = isLambdaCallOperator(&function);
  const FunctionDecl *pattern = isLambda ? nullptr : function.getTemplateInstantiationPattern();
  // For a lambda this is its '['.
  const SourceLocation name = isLambda ? cast<CXXMethodDecl>(function).getParent()->getLocation()
                                       : (pattern ? *pattern : function).getLocation();
  std::vector<Pragma *> found;
  for (Pragma *pragma : llvm::reverse(pragmas.before(function.getBody()->getBeginLoc()))) {
    if (pragma->headEnd.isInvalid() || pragmas.isBefore(pragma->headEnd, name))
      break;
    const bool matches = isLambda
                             ? pragma->lambda == name || pragmas.isBefore(name, pragma->location)
                             : pragma->lambda.isInvalid();
    if (matches && (pragma->verb == Verb::Region || pragma->verb == Verb::Ignore))
      found.insert(found.begin(), pragma);
  }
  return found;
}

std::vector<Site> bindPragmas(const FunctionScope &scope) { return Binder(scope).bind(); }

} // namespace pragmeter
