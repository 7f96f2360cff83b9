#include "sites/bind/Steps.h"
#include "sites/release/Differences.h"

#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtOpenMP.h>
#include <llvm/ADT/DenseSet.h>

using namespace clang;

namespace pragmeter {
namespace {

struct Jump {
  Stmt *from;
  Stmt *to; ///< A label, or the loop or switch that a break or continue belongs to.
};

bool isLoop(const Stmt *statement) {
  return isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(statement);
}

std::vector<Jump> listJumps(const Outline &outline) {
  std::vector<Jump> jumps;
  std::vector<Stmt *> computed, addressed;
  walk(outline.body, [&](Stmt *node) {
    if (auto *jump = dyn_cast<GotoStmt>(node)) {
      jumps.push_back({node, jump->getLabel()->getStmt()});
    } else if (auto *assembly = dyn_cast<GCCAsmStmt>(node)) {
      for (const AddrLabelExpr *label : assembly->labels())
        jumps.push_back({node, label->getLabel()->getStmt()});
      return false;
    } else if (auto *choice = dyn_cast<SwitchStmt>(node)) {
      for (SwitchCase *label = choice->getSwitchCaseList(); label;
           label = label->getNextSwitchCase())
        jumps.push_back({node, label});
    } else if (isa<BreakStmt, ContinueStmt>(node)) {
      Stmt *owner = node;
      while (owner && !isLoop(owner) && !(isa<BreakStmt>(node) && isa<SwitchStmt>(owner)))
        owner = outline.parent(owner);
      jumps.push_back({node, owner});
    } else if (auto *address = dyn_cast<AddrLabelExpr>(node)) {
      addressed.push_back(address->getLabel()->getStmt());
    } else if (isa<IndirectGotoStmt>(node)) {
      computed.push_back(node);
    }
    return true;
  });
  for (Stmt *from : computed)
    for (Stmt *to : addressed)
      jumps.push_back({from, to});
  std::erase_if(jumps, [](const Jump &jump) { return !jump.to; });
  return jumps;
}

bool isSetjmp(const Stmt *node) {
  const auto *call = dyn_cast<CallExpr>(node);
  const FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
  return callee && callee->hasAttr<ReturnsTwiceAttr>();
}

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
void hoist(Site &site, const std::vector<Jump> &jumps, const FunctionScope &scope) {
  const Outline &outline = scope.outline;
  const std::vector<Stmt *> later = outline.items(site.block, site.next, nullptr);
  const auto isLater = [&](const Stmt *node) {
    return llvm::any_of(later, [&](const Stmt *item) { return outline.encloses(item, node); });
  };
  if (llvm::none_of(jumps,
                    [&](const Jump &jump) { return isLater(jump.to) && !isLater(jump.from); }))
    return;

  for (Stmt *outer = site.block; outer && !isa<OMPExecutableDirective>(outer);
       outer = outline.parent(outer)) {
    auto *block = dyn_cast<CompoundStmt>(outer);
    if (!block)
      continue;
    if (llvm::none_of(jumps, [&](const Jump &jump) {
          return outline.encloses(block, jump.to) && !outline.encloses(block, jump.from);
        })) {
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
  walk(scope.outline.body, [&](Stmt *node) {
    if (isSetjmp(node))
      site.flags |= PRAGMETER_SITE_AFTER_SETJMP;
    if (release::isNamedJump(node))
      scope.pragmas.reject(*site.pragma,
                           "a function with a named break or continue cannot be measured; use goto",
                           node->getBeginLoc(), "it is here");
    return true;
  });

  llvm::DenseSet<const Stmt *> inside;
  walkRegion(site, [&](Stmt *node) {
    inside.insert(node);
    site.callsSetjmp |= isSetjmp(node);
    rejectInterruptions(node, site, scope);
    return true;
  });

  const std::vector<Jump> jumps = listJumps(scope.outline);
  for (const auto [from, to] : jumps) {
    if (inside.contains(from) == inside.contains(to))
      continue;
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
    hoist(site, jumps, scope);
}

} // namespace pragmeter
