#include "plugin/clang/Inserter.h"

#include "plugin/clang/Probe.h"
#include "plugin/clang/Substitution.h"
#include "sites/bind/Outline.h"

#include <deque>

using namespace clang;

namespace pragmeter {
namespace {

using Statements = SmallVector<Stmt *>;

class Inserter {
public:
  Inserter(FunctionDecl &function, const std::vector<Site> &sites, RuntimeInterface &runtime,
           bool holdsResults)
      : context(function.getASTContext()), holdsResults(holdsResults) {
    for (const Site &site : sites) {
      const Probe &probe = probes.emplace_back(site, function, runtime);
      if (site.flags & PRAGMETER_SITE_TEAM_ITERATIONS)
        probe.addTeamCounter();
      for (const Stmt *exit : site.exits)
        if (site.stopsAtExits)
          concerns[exit].stopped.push_back(&probe);
      for (const Stmt *exit : site.returns)
        if (holdsResults)
          concerns[exit].holding.push_back(&probe);
      if (site.hoistWith)
        hoistedWith[site.hoistWith].push_back(&probe);
      else if (site.hoistTo)
        concerns[site.hoistTo].hoisted.push_back(&probe);
      if (site.loopBody)
        concerns[site.loopBody].around.push_back(&probe);
      Stmt *first = site.statements.empty() ? site.next : site.statements[0];
      if (site.block) {
        concerns.try_emplace(site.block);
        inFrontOf[{site.block, first}].push_back(&probe);
      } else if (first != site.loopBody) {
        concerns[first].around.push_back(&probe);
      }
    }
  }

  Stmt *rebuild(Stmt *original) {
    const auto again = [this](Stmt *child) { return rebuild(child); };
    const auto found = concerns.find(original);
    if (found == concerns.end())
      return replaceChildren(context, original, again);
    const Concerns &own = found->second;
    auto *block = dyn_cast<CompoundStmt>(original);
    Stmt *node =
        block ? rebuildBlock(*block, own.hoisted) : replaceChildren(context, original, again);

    for (const Probe *probe : own.holding)
      if (auto *exit = dyn_cast<ReturnStmt>(node))
        node = probe->holdReturned(*exit);
    for (const Probe *probe : own.stopped)
      node = around(original, {probe->stop(), node});
    // Sites are in source order, so going backwards works from the inside out.
    for (const Probe &probe : llvm::make_pointee_range(llvm::reverse(own.around))) {
      const Site &site = probe.site;
      if (site.loopBody == original)
        node = around(original, {probe.countIteration(), node});
      if (site.shape == Site::Shape::Point && site.next == original) {
        node = around(original, {probe.start(), node});
      } else if (site.shape == Site::Shape::Expression && site.statements[0] == original) {
        node = probe.build.after({probe.declaration(), probe.start()}, cast<Expr>(node));
      } else if (site.shape != Site::Shape::Point && site.statements[0] == original) {
        Statements region;
        declare(probe, region);
        region.append({probe.start(), node});
        hold(probe, region);
        node = around(original, region);
      }
    }
    return node;
  }

private:
  using Probes = SmallVector<const Probe *, 1>;

  /// The probes that change one node, in source order.
  struct Concerns {
    Probes around;  ///< It is their statement, or their loop's body.
    Probes holding; ///< It returns their result.
    Probes stopped; ///< It jumps out of them.
    Probes hoisted; ///< Their state goes at its top.
  };

  Stmt *around(const Stmt *original, ArrayRef<Stmt *> statements) const {
    return CompoundStmt::Create(context, statements, {}, original->getBeginLoc(),
                                original->getEndLoc());
  }

  void declare(const Probe &probe, Statements &statements) const {
    statements.push_back(probe.declaration());
    for (const Probe *inner : hoistedWith.lookup(probe.site.pragma))
      declare(*inner, statements);
  }

  void hold(const Probe &probe, Statements &statements) const {
    if (holdsResults && !probe.site.results.empty())
      statements.push_back(probe.holdResults());
  }

  /// A block being rebuilt, with one level for each open run that gets a block of its own.
  struct Assembly {
    std::vector<Statements> levels{1};
    std::vector<const Probe *> open;
  };

  void open(const Probe &probe, Assembly &assembly) const {
    if (!probe.site.declares)
      assembly.levels.emplace_back();
    if (!probe.site.hoistTo)
      declare(probe, assembly.levels.back());
    assembly.levels.back().push_back(probe.start());
    assembly.open.push_back(&probe);
  }

  void closeInnermost(Assembly &assembly) const {
    const Probe &probe = *assembly.open.back();
    assembly.open.pop_back();
    hold(probe, assembly.levels.back());
    Stmt *closing = probe.site.declares ? probe.stop() : probe.build.block(assembly.levels.back());
    if (!probe.site.declares)
      assembly.levels.pop_back();
    assembly.levels.back().push_back(closing);
  }

  /// Carries out the directives of `block` that stand in front of `item`, or else at its end.
  void passDirectives(const CompoundStmt &block, const Stmt *item, Assembly &assembly) const {
    const auto closeUpTo = [&](const Pragma *next) {
      while (!assembly.open.empty()) {
        const Site &site = assembly.open.back()->site;
        if (site.next != item || (site.end && next &&
                                  context.getSourceManager().isBeforeInTranslationUnit(
                                      next->location, site.end->location)))
          break;
        closeInnermost(assembly);
      }
    };
    for (const Probe *probe : inFrontOf.lookup({&block, item})) {
      closeUpTo(probe->site.pragma);
      if (probe->site.shape == Site::Shape::Point)
        assembly.levels.back().push_back(probe->start());
      else
        open(*probe, assembly);
    }
    closeUpTo(nullptr);
  }

  Stmt *rebuildBlock(CompoundStmt &block, const Probes &hoisted) {
    Assembly assembly;
    for (const Probe *probe : hoisted)
      declare(*probe, assembly.levels[0]);

    for (Stmt *item : block.body()) {
      // A directive may stand after a label, so each label gets an empty statement of its own.
      while (Stmt *marked = labelled(item)) {
        passDirectives(block, item, assembly);
        *std::find(item->child_begin(), item->child_end(), marked) =
            new (context) NullStmt(item->getBeginLoc());
        assembly.levels.back().push_back(std::exchange(item, marked));
      }
      passDirectives(block, item, assembly);
      Stmt *rebuilt = rebuild(item);
      assembly.levels.back().push_back(rebuilt);
    }
    passDirectives(block, nullptr, assembly);
    return withStatements(context, block, assembly.levels[0]);
  }

  ASTContext &context;
  const bool holdsResults;
  std::deque<Probe> probes;
  llvm::DenseMap<const Stmt *, Concerns> concerns;
  llvm::DenseMap<const Pragma *, Probes> hoistedWith;
  /// The runs and points of a block, by the item that they start at; null is the block's end.
  llvm::DenseMap<std::pair<const CompoundStmt *, const Stmt *>, Probes> inFrontOf;
};

} // namespace

void insertProbes(FunctionDecl &function, const std::vector<Site> &sites, RuntimeInterface &runtime,
                  bool holdsResults) {
  function.setBody(Inserter(function, sites, runtime, holdsResults).rebuild(function.getBody()));
}

} // namespace pragmeter
