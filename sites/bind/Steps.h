// The steps from a function's pragmas to its sites, one file each, in the order they are taken.
#pragma once

#include "sites/bind/JumpTable.h"
#include "sites/bind/Outline.h"
#include "sites/bind/Site.h"
#include "sites/directive/AutoOptions.h"
#include "sites/directive/SourceDigests.h"

#include <clang/AST/Decl.h>

namespace pragmeter {

struct FunctionScope {
  clang::FunctionDecl &function;
  const Outline &outline;
  const JumpTable &jumps;
  Pragmas &pragmas;
  const SiteTokens &siteTokens;
  AutoOptions &options;
  SourceDigests &digests;
  TailRecursion &tailRecursion;
  std::map<const clang::Stmt *, Tally> &anchors; ///< What --auto may choose, by function body.
};

/// Binding.cpp: the pragmas that stand on the function itself.
std::vector<Pragma *> pragmasOn(const clang::FunctionDecl &function, const Pragmas &pragmas);

/// Binding.cpp: finds the code that each pragma means. Sites come in source order.
std::vector<Site> bindPragmas(const FunctionScope &scope);

/// Binding.cpp: the reason why a function can hold no site, or null.
const char *whyUnmeasurable(const clang::FunctionDecl &function);

/// Selection.cpp: adds the sites that --auto asks for. Those that it skips have failed.
void addChosenSites(std::vector<Site> &sites, const FunctionScope &scope);

/// Selection.cpp: has no name unless the call is one for --auto=mpi.
clang::DeclarationNameInfo mpiCallee(const clang::CallExpr &call);

/// Automatic.cpp: adds the sites that need no directive.
void addAutomaticSites(std::vector<Site> &sites, const FunctionScope &scope);

/// Automatic.cpp: whether the parts of `node` run on the host, and just where the tree has them.
bool runsAsWritten(const clang::Stmt *node);

/// Constructs.cpp: settles a site's kind and loop, and rejects places where it cannot be.
void fitToConstructs(Site &site, const FunctionScope &scope);

/// Jumps.cpp: lists the ways out of a region, and rejects those that cannot be measured.
void checkJumps(Site &site, const FunctionScope &scope);

/// Clauses.cpp: takes the expressions out of the carrier.
void readClauses(Site &site, const FunctionScope &scope);

/// Results.cpp: lists the values that the optimiser could move out of the region.
void findResults(Site &site, const FunctionScope &scope);

/// Naming.cpp: gives a site its name, id and place in the source.
void describe(Site &site, const FunctionScope &scope);

/// Nesting.cpp: settles what depends on the regions around a site.
void nest(std::vector<Site> &sites, const FunctionScope &scope);

/// Walks a region's code. Labels that are items of a run are visited without what they mark.
inline void walkRegion(const Site &site, llvm::function_ref<bool(clang::Stmt *)> visit) {
  for (clang::Stmt *statement : site.statements)
    if (site.shape == Site::Shape::Run && labelled(statement))
      visit(statement);
    else
      walk(statement, visit);
}

} // namespace pragmeter
