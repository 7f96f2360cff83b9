// An automatic site gets a pragma that nobody wrote, and then takes the same steps as any other.
// What would be an error for a directive only drops it.
#include "sites/bind/Candidates.h"
#include "sites/bind/Loops.h"
#include "sites/bind/OpenACC.h"
#include "sites/bind/Steps.h"

#include <clang/AST/ExprCXX.h>
#include <clang/AST/ExprConcepts.h>
#include <clang/AST/StmtOpenMP.h>

using namespace clang;

namespace pragmeter {
namespace {

bool hasTemporary(Stmt *code) {
  bool found = false;
  walk(code, [&](Stmt *part) { return !(found |= isa<CXXBindTemporaryExpr>(part)); });
  return found;
}

class Finder {
public:
  Finder(std::vector<Site> &sites, const FunctionScope &scope)
      : sites(sites), scope(scope), outline(scope.outline), pragmas(scope.pragmas) {}

  void run() {
    llvm::DenseSet<const Stmt *> seen;
    walk(outline.body, [&](Stmt *node) {
      if (std::optional<Candidate> candidate = recognise(node);
          candidate && scope.siteTokens.isUsers(candidate->siteToken.location) &&
          seen.insert(node).second)
        candidates.push_back(std::move(*candidate));
      return runsAsWritten(node);
    });
    for (const Candidate &candidate : candidates)
      numbers.push_back(outline.span(candidate.code).first);
    llvm::sort(numbers);
    listDirectives();
    for (const Candidate &candidate : candidates)
      if (!adopt(candidate) && !isIgnored(candidate))
        add(candidate);
  }

private:
  /// Whether `statement` reads as one call: it is one, or a macro such as those that check errors.
  bool isCallLike(const Stmt *statement) const {
    const SourceLocation first = statement->getBeginLoc(), last = statement->getEndLoc();
    return isa<Expr, DeclStmt, ReturnStmt, DoStmt>(statement) ||
           (first.isMacroID() &&
            pragmas.sources.getExpansionLoc(first) == pragmas.sources.getExpansionLoc(last));
  }

  /// A directive between a loop construct and its loop is one on the construct.
  const Stmt *subjectOf(const Stmt *statement) const {
    const Stmt *outer = outline.parent(statement);
    return isa_and_nonnull<OMPLoopBasedDirective>(outer) ? outer : statement;
  }

  void listDirectives() {
    for (const auto [index, site] : llvm::enumerate(sites))
      if (!site.pragma->automatic && site.pragma->verb == Verb::Region &&
          site.shape != Site::Shape::Body)
        directed[subjectOf(site.statements[0])] = index;
    for (const Pragma *pragma : pragmas.within(outline.body->getSourceRange()))
      if (const Outline::Place *place = outline.placeAfter(*pragma);
          pragma->verb == Verb::Ignore && place && place->statement)
        ignored.insert(subjectOf(place->statement));
  }

  /// The code above which a directive means `candidate`, from the inside out.
  SmallVector<const Stmt *> standingFor(const Candidate &candidate) const {
    SmallVector<const Stmt *> found{candidate.code};
    if (isa<Expr>(candidate.code))
      for (const Stmt *node = outline.parent(candidate.code); node && !repeats(node);
           node = outline.parent(node))
        if (isCallLike(node))
          found.push_back(node);
    return found;
  }

  bool isAloneIn(const Stmt *code, const Candidate &candidate) const {
    const Outline::Span span = outline.span(code);
    return !isa<Expr>(candidate.code) ||
           llvm::lower_bound(numbers, span.end) - llvm::lower_bound(numbers, span.first) <= 1;
  }

  /// Makes the innermost `region` that means the candidate its site.
  bool adopt(const Candidate &candidate) {
    for (const Stmt *code : standingFor(candidate))
      if (const auto found = directed.find(code);
          found != directed.end() && isAloneIn(code, candidate)) {
        Site &site = sites[found->second];
        site.kind = candidate.siteToken.kind;
        site.candidate = candidate;
        return true;
      }
    return false;
  }

  bool isIgnored(const Candidate &candidate) const {
    return llvm::any_of(standingFor(candidate),
                        [&](const Stmt *code) { return ignored.contains(code); });
  }

  /// The expression to measure. A region is a scope, which must not cut a temporary's life short,
  /// so it then holds the whole full-expression. Null if that would count more than this launch.
  Stmt *extentOf(const Candidate &candidate) const {
    if (scope.function.isDependentContext() || !hasTemporary(candidate.code))
      return candidate.code;
    for (Stmt *outer = outline.parent(candidate.code); isa_and_nonnull<Expr>(outer);
         outer = outline.parent(outer)) {
      const auto *binary = dyn_cast<BinaryOperator>(outer);
      if (isa<AbstractConditionalOperator>(outer) || (binary && binary->isLogicalOp()))
        break;
      if (const auto *full = dyn_cast<ExprWithCleanups>(outer)) {
        const QualType type = full->getType();
        const bool hasPlainValue =
            full->isPRValue() && (type->isVoidType() || type->isScalarType());
        return (hasPlainValue || isDiscarded(full)) && isAloneIn(outer, candidate) ? outer
                                                                                   : nullptr;
      }
    }
    return nullptr;
  }

  bool isDiscarded(const Expr *full) const {
    return outline.isStatement(full) &&
           !isa_and_nonnull<StmtExpr>(outline.parent(outline.parent(full)));
  }

  Stmt *statementOf(const Candidate &candidate) const {
    const SmallVector<const Stmt *> meant = standingFor(candidate);
    Stmt *statement = nullptr;
    for (Stmt *outer = candidate.code; outer && isAloneIn(outer, candidate);
         outer = outline.parent(outer))
      if (outline.isStatement(outer)) {
        if (!llvm::is_contained(meant, outer))
          break;
        statement = outer;
      }
    return isa_and_nonnull<DeclStmt>(statement) ? nullptr : statement;
  }

  void add(const Candidate &candidate) {
    const bool isExpression = isa<Expr>(candidate.code);
    Stmt *code = isExpression ? extentOf(candidate) : candidate.code;
    if (!code)
      return;
    const bool needsValue = isExpression && !isDiscarded(cast<Expr>(code));
    sites.push_back({.pragma = &pragmas.imply(code->getBeginLoc()),
                     .shape = needsValue ? Site::Shape::Expression : Site::Shape::Statement,
                     .candidate = candidate,
                     .holder = isExpression ? statementOf(candidate) : nullptr,
                     .statements = {code},
                     .kind = candidate.siteToken.kind});
  }

  std::vector<Site> &sites;
  const FunctionScope &scope;
  const Outline &outline;
  Pragmas &pragmas;
  std::vector<Candidate> candidates;
  std::vector<unsigned> numbers; ///< Those of the candidates in the outline, sorted.
  llvm::DenseMap<const Stmt *, size_t> directed; ///< The last `region` on each, among `sites`.
  llvm::DenseSet<const Stmt *> ignored;
};

} // namespace

bool runsAsWritten(const Stmt *node) {
  const auto *construct = dyn_cast<OMPExecutableDirective>(node);
  return !(construct && isOpenMPTargetExecutionDirective(construct->getDirectiveKind())) &&
         !asOpenACC(node).isOnDevice &&
         !isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, CXXTypeidExpr, RequiresExpr,
              PseudoObjectExpr, CoroutineSuspendExpr, DependentCoawaitExpr, OMPAtomicDirective,
              OMPDispatchDirective>(node);
}

void addAutomaticSites(std::vector<Site> &sites, const FunctionScope &scope) {
  // A function with such a name is a wrapper, whose callers have the sites.
  const IdentifierInfo *name = scope.function.getIdentifier();
  if (!scope.siteTokens.within(scope.outline.body->getSourceRange()).empty() &&
      !whyUnmeasurable(scope.function) &&
      !(name && findLaunchFunction(name->getName()) &&
        scope.function.getDeclContext()->getRedeclContext()->isTranslationUnit()))
    Finder(sites, scope).run();
}

} // namespace pragmeter
