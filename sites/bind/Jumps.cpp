#include "sites/bind/Steps.h"

#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtOpenMP.h>
#include <llvm/ADT/DenseSet.h>

using namespace clang;

namespace pragmeter {
namespace {

void rejectInterruptions(Stmt *node, Site &site, const FunctionScope &scope) {
  const auto reject = [&](const char *message) {
    scope.pragmas.reject(*site.pragma, message, node->getBeginLoc(), "it is here");
  };
  const auto *attributed = dyn_cast<AttributedStmt>(node);
  if (attributed && hasSpecificAttr<MustTailAttr>(attributed->getAttrs()))
    reject("a musttail call leaves no moment to close this region; end the region before it");
  if (isa<CoroutineSuspendExpr, DependentCoawaitExpr>(node))
    reject("a coroutine can be suspended inside this region; end the region before the co_await "
           "or co_yield");
  if (isa<OMPScanDirective>(node) && site.kind != PRAGMETER_SITE_LOOP &&
      scope.outline.parent(node) == (site.block ? site.block : site.statements[0]))
    reject("'omp scan' splits this region in two; measure the whole loop instead");
}

/// Finds a block around the run whose start no jump passes, if one could pass the run's.
void hoist(Site &site, const FunctionScope &scope) {
  const Outline &outline = scope.outline;
  if (!scope.jumps.enters(*site.block, *site.next))
    return;

  for (Stmt *outer = site.block; outer && !isa<OMPExecutableDirective>(outer);
       outer = outline.parent(outer)) {
    auto *block = dyn_cast<CompoundStmt>(outer);
    if (!block)
      continue;
    if (!scope.jumps.enters(*block, *block)) {
      site.hoistTo = block;
      return;
    }
    ++site.hoistLevels;
  }
  scope.pragmas.reject(*site.pragma, "a jump passes the declarations in this region; put braces "
                                     "around the body of the enclosing OpenMP construct");
}

} // namespace

void checkJumps(Site &site, const FunctionScope &scope) {
  if (scope.jumps.hasSetjmp)
    site.flags |= PRAGMETER_SITE_AFTER_SETJMP;
  if (const Stmt *named = scope.jumps.namedJump)
    scope.pragmas.reject(*site.pragma,
                         "a function with a named break or continue cannot be measured; use goto",
                         named->getBeginLoc(), "it is here");

  llvm::DenseSet<const Stmt *> inside;
  walkRegion(site, [&](Stmt *node) {
    inside.insert(node);
    site.callsSetjmp |= isSetjmp(node);
    rejectInterruptions(node, site, scope);
    return true;
  });

  for (const auto [from, to] : scope.jumps.crossing(inside)) {
    if (inside.contains(to))
      scope.pragmas.reject(*site.pragma,
                           "a jump enters this region without passing its start; move the "
                           "directive below the label, or around the jump too",
                           (isa<SwitchCase>(to) ? to : from)->getBeginLoc(), "the jump is here");
    else if (isa<IndirectGotoStmt, GCCAsmStmt>(from))
      scope.pragmas.reject(*site.pragma,
                           "a computed goto or asm goto can leave this region without closing it; "
                           "make the region hold the jump and all its labels",
                           from->getBeginLoc(), "the jump is here");
    else
      site.exits.push_back(from);
  }
  if (site.declares && site.next)
    hoist(site, scope);
}

} // namespace pragmeter
