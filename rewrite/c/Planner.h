// Turns the sites that the plugin would instrument into plans.
#pragma once

#include "rewrite/c/Plan.h"
#include "sites/SiteFinder.h"

namespace pragmeter {

class Planner : public SiteFinder {
public:
  using SiteFinder::SiteFinder;

  const Pragmas &directives() const { return pragmas; }
  const SiteTokens &seenSiteTokens() const { return siteTokens; }

  /// Clang asks this once SkipFunctionBodies is set.
  bool shouldSkipFunctionBody(clang::Decl *declaration) override;

  using SiteFinder::remarks;

  Plans plans, automaticPlans;
  std::map<clang::SourceLocation, Plan> chosenPlans; ///< By their anchors.

private:
  void found(clang::FunctionDecl &function, const std::vector<Site> &sites) override;
  void settled(const Site &site, bool isKept) override;
  Plan plan(const clang::FunctionDecl &function, const Site &site);

  void planAutomatic(const clang::FunctionDecl &function, const Site &site);

  std::set<size_t> instantiated;
};

} // namespace pragmeter
