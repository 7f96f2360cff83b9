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
      touched.insert(site.statements.begin(), site.statements.end());
      touched.insert(site.exits.begin(), site.exits.end());
      touched.insert(site.returns.begin(), site.returns.end());
      for (const Stmt *node :
           std::initializer_list<Stmt *>{site.loopBody, site.next, site.block, site.hoistTo})
        touched.insert(node);
    }
  }

  Stmt *rebuild(Stmt *original) {
    const auto again = [this](Stmt *child) { return rebuild(child); };
    if (!touched.contains(original))
      return replaceChildren(context, original, again);
    auto *block = dyn_cast<CompoundStmt>(original);
    Stmt *node = block ? rebuildBlock(*block) : replaceChildren(context, original, again);

    for (const Probe &probe : probes) {
      if (holdsResults && isa<ReturnStmt>(node) && llvm::is_contained(probe.site.returns, original))
        node = probe.holdReturned(*cast<ReturnStmt>(node));
      if (probe.site.stopsAtExits && llvm::is_contained(probe.site.exits, original))
        node = around(original, {probe.stop(), node});
    }
    // Sites are in source order, so going backwards works from the inside out.
    for (const Probe &probe : llvm::reverse(probes)) {
      const Site &site = probe.site;
      if (site.loopBody == original)
        node = around(original, {probe.countIteration(), node});
      if (site.block)
        continue;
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
  Stmt *around(const Stmt *original, ArrayRef<Stmt *> statements) const {
    return CompoundStmt::Create(context, statements, {}, original->getBeginLoc(),
                                original->getEndLoc());
  }

  void declare(const Probe &probe, Statements &statements) const {
    statements.push_back(probe.declaration());
    for (const Probe &inner : probes)
      if (inner.site.hoistWith == probe.site.pragma)
        declare(inner, statements);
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
    for (const Probe &probe : probes) {
      const Site &site = probe.site;
      if (site.block != &block ||
          (site.statements.empty() ? site.next : site.statements[0]) != item)
        continue;
      closeUpTo(site.pragma);
      if (site.shape == Site::Shape::Point)
        assembly.levels.back().push_back(probe.start());
      else
        open(probe, assembly);
    }
    closeUpTo(nullptr);
  }

  Stmt *rebuildBlock(CompoundStmt &block) {
    Assembly assembly;
    for (const Probe &probe : probes)
      if (probe.site.hoistTo == &block && !probe.site.hoistWith)
        declare(probe, assembly.levels[0]);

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
  llvm::DenseSet<const Stmt *> touched;
};

} // namespace

void insertProbes(FunctionDecl &function, const std::vector<Site> &sites, RuntimeInterface &runtime,
                  bool holdsResults) {
  function.setBody(Inserter(function, sites, runtime, holdsResults).rebuild(function.getBody()));
}

} // namespace pragmeter
