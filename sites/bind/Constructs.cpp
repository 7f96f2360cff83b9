#include "sites/bind/Loops.h"
#include "sites/bind/OpenACC.h"
#include "sites/bind/Steps.h"

#include <clang/AST/StmtOpenMP.h>

using namespace clang;

namespace pragmeter {
namespace {

/// The body of the innermost loop that the construct collapses.
Stmt *bodyOfNest(OMPLoopBasedDirective &construct) {
  Stmt *body = construct.getRawStmt();
  for (unsigned level = 0; body && level < construct.getLoopsNumber(); ++level)
    body = bodyOfLoop(OMPLoopBasedDirective::tryToFindNextInnerLoop(body, true));
  return body;
}

/// Whether nothing may come between `construct` and its statement.
bool holdsTight(const Stmt *construct) {
  return isa_and_nonnull<AttributedStmt, OMPLoopBasedDirective, OMPAtomicDirective,
                         OMPSectionsDirective, OMPParallelSectionsDirective>(construct) ||
         asOpenACC(construct).holdsTight;
}

bool hasScan(const OMPExecutableDirective &construct) {
  return llvm::any_of(construct.getClausesOfKind<OMPReductionClause>(), [](const auto *clause) {
    return clause->getModifier() == OMPC_REDUCTION_inscan;
  });
}

void findLoop(Site &site, Stmt *statement) {
  while (auto *attributed = dyn_cast<AttributedStmt>(statement))
    statement = attributed->getSubStmt();
  site.loopBody = bodyOfLoop(statement);
  if (site.loopBody)
    site.flags |= PRAGMETER_SITE_COUNTS_ITERATIONS;
  if (site.loopBody || isa<OMPLoopBasedDirective>(statement) || asOpenACC(statement).isLoop)
    site.kind = PRAGMETER_SITE_LOOP;

  // A counter would change what a `target` captures, and `scan` runs the body twice.
  auto *construct = dyn_cast<OMPLoopDirective>(statement);
  if (!construct || isOpenMPTargetExecutionDirective(construct->getDirectiveKind()) ||
      hasScan(*construct) || !(site.loopBody = bodyOfNest(*construct)))
    return;
  site.openMPLoop = construct;
  const OpenMPDirectiveKind kind = construct->getDirectiveKind();
  const bool isOutlined = isOpenMPParallelDirective(kind) || isOpenMPTaskLoopDirective(kind) ||
                          isOpenMPTeamsDirective(kind);
  site.flags |= isOutlined ? PRAGMETER_SITE_TEAM_ITERATIONS : PRAGMETER_SITE_COUNTS_ITERATIONS;
}

void settleStatement(Site &site, const Outline &outline) {
  Stmt *&statement = site.statements[0];
  while (holdsTight(outline.parent(statement)))
    statement = outline.parent(statement);
  // Around a task, a region would time its creation and not its work.
  if (isa<OMPTaskDirective, OMPSectionDirective>(statement)) {
    statement = cast<OMPExecutableDirective>(statement)->getRawStmt();
    if (statement == outline.carrier(*site.pragma))
      statement = cast<IfStmt>(statement)->getElse();
  }
  if (!site.candidate.code)
    findLoop(site, statement);
  site.sharesWork = isa<OMPForDirective, OMPForSimdDirective, OMPSectionsDirective,
                        OMPSingleDirective, OMPScopeDirective, OMPGenericLoopDirective>(statement);
}

const char *whyNotInside(Stmt *outer, const Stmt *inner, const Site &site,
                         const FunctionScope &scope) {
  if (auto *expression = dyn_cast<StmtExpr>(outer);
      expression && (!site.pragma->automatic || site.isChosen())) {
    const auto isDeclaration = [](const Stmt *part) { return isa<DeclStmt>(part); };
    CompoundStmt *block = expression->getSubStmt();
    if (!expression->getType()->isVoidType() &&
        (site.block ? site.block == block && !site.next : block->body_back() == inner))
      return "the last statement of '({ })' is its value; store the value in a variable above it, "
             "and measure that";
    // Clang would share such an expression between all instances.
    if (scope.function.isDependentContext() && llvm::none_of(block->body(), isDeclaration))
      return "in a template this cannot stand inside '({ })'; move it above the whole statement";
  }

  if (asOpenACC(outer).isOnDevice)
    return "device code cannot be measured from inside; move this above the OpenACC construct";
  auto *construct = dyn_cast<OMPExecutableDirective>(outer);
  if (!construct)
    return nullptr;
  if (isOpenMPTargetExecutionDirective(construct->getDirectiveKind()))
    return "device code cannot be measured from inside; move this above the 'omp target'";
  if (isOpenMPLoopTransformationDirective(construct->getDirectiveKind()))
    return "a loop that OpenMP transforms cannot hold a region; move this above the construct";
  if (auto *nest = dyn_cast<OMPLoopBasedDirective>(construct)) {
    Stmt *body = bodyOfNest(*nest);
    if (auto *prefix = dyn_cast_or_null<IfStmt>(body);
        prefix && prefix == scope.outline.carrier(*site.pragma))
      body = prefix->getElse();
    if (!scope.outline.encloses(body, inner))
      return "nothing may stand between loops that OpenMP collapses; move this above the "
             "construct, or into the innermost body";
  }
  if (site.block && site.block == construct->getRawStmt() && holdsTight(construct))
    return "this cannot stand between the parts of an OpenMP construct; move it above the "
           "construct, or into one part";

  bool switchesTask = false;
  if (construct->hasClausesOfKind<OMPUntiedClause>())
    walkRegion(site, [&](Stmt *part) {
      return !(
          switchesTask |=
          isa<OMPTaskDirective, OMPTaskwaitDirective, OMPTaskyieldDirective, OMPTaskgroupDirective>(
              part));
    });
  return switchesTask ? "an untied task can change threads inside this region; remove 'untied', "
                        "or measure the code between its task constructs"
                      : nullptr;
}

} // namespace

void fitToConstructs(Site &site, const FunctionScope &scope) {
  const Outline &outline = scope.outline;
  if (site.shape == Site::Shape::Body)
    return;
  if (site.shape == Site::Shape::Statement && (!site.pragma->automatic || site.isChosen()))
    settleStatement(site, outline);

  Stmt *inner = site.block ? site.block : site.next ? site.next : site.statements[0];
  if (site.shape == Site::Shape::Point && !site.block && holdsTight(outline.parent(inner)))
    return scope.pragmas.reject(*site.pragma, "this cannot stand between an attribute and its "
                                              "statement; move it above the attribute");
  for (Stmt *outer = outline.constructAround(inner); outer; outer = outline.constructAround(outer))
    if (const char *reason = whyNotInside(outer, inner, site, scope))
      return scope.pragmas.reject(*site.pragma, reason);
}

} // namespace pragmeter
