// Turns the sites that the plugin would instrument into plans.
#pragma once

#include "rewrite/c/Lambdas.h"
#include "rewrite/c/Plan.h"
#include "rewrite/c/parse/Parsed.h"
#include "sites/SiteFinder.h"

namespace pragmeter {

class Planner : public SiteFinder {
public:
  using SiteFinder::SiteFinder;

  /// Has the functions in which Clang finds errors mended from these tokens, and searched too.
  void mendFrom(Parsed &tokens) {
    parsed = &tokens;
    readsInvalid = true;
  }

  const Pragmas &directives() const { return pragmas; }
  const SiteTokens &seenSiteTokens() const { return siteTokens; }

  /// Clang asks this once SkipFunctionBodies is set.
  bool shouldSkipFunctionBody(clang::Decl *declaration) override;

  void HandleTranslationUnit(clang::ASTContext &context) override;

  using SiteFinder::remarks;

  Plans plans, automaticPlans;
  std::map<clang::SourceLocation, Plan> chosenPlans; ///< By their anchors.

  /// For the end of the file. A directive may keep a C99 `inline` function from being inlined, so
  /// these give it a weak definition, in case no file has an external one.
  std::string weakDefinitions() const;

  /// For the lambdas that measured templates have instances for.
  LambdaAliases lambdaAliases() const;

private:
  void examine(clang::FunctionDecl &function) override;
  void leaveOut(const clang::FunctionDecl &function);
  void found(clang::FunctionDecl &function, const std::vector<Site> &sites) override;
  void settled(const Site &site, bool isKept) override;
  void withdraw(const Site &site) override { chosenPlans.erase(site.anchor); }
  Plan plan(const clang::FunctionDecl &function, const Site &site);

  void planAutomatic(const clang::FunctionDecl &function, const Site &site);

  Parsed *parsed = nullptr;
  llvm::DenseSet<const clang::FunctionDecl *> checked;
  llvm::DenseSet<clang::SourceLocation> parsedFunctions; ///< By their names or bodies.
  std::set<size_t> instantiated;
  std::vector<const clang::FunctionDecl *> measured, instances;
  llvm::DenseSet<clang::SourceLocation> namedByInstances; ///< The bodies of such templates.
};

} // namespace pragmeter
