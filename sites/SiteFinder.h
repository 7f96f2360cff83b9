// Finds the sites of each function as the parser finishes it, before code is generated for it.
#pragma once

#include "sites/bind/Site.h"
#include "sites/bind/Templates.h"
#include "sites/directive/AutoOptions.h"
#include "sites/directive/SourceDigests.h"
#include "sites/read/PragmaReader.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/DeclGroup.h>
#include <llvm/ADT/DenseSet.h>

namespace clang {
class CompilerInstance;
}

namespace pragmeter {

class SiteFinder : public clang::ASTConsumer {
public:
  SiteFinder(clang::CompilerInstance &compiler, AutoOptions options, TokenObserver observer = {});

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override;
  void HandleInlineFunctionDefinition(clang::FunctionDecl *function) override;
  void HandleInterestingDecl(clang::DeclGroupRef) override {} // Precompiled, so already done.
  void HandleTranslationUnit(clang::ASTContext &context) override;

protected:
  /// Called at least once for each function that has a body.
  virtual void examine(clang::FunctionDecl &function);
  /// Called once for each template, instance and other function that has sites.
  virtual void found(clang::FunctionDecl &function, const std::vector<Site> &sites) = 0;
  /// Called at the end of the file for each site that has `lastCalls`, be it found or not.
  virtual void settled(const Site &site, bool isKept) = 0;
  /// Called at the end of the file for a site that was found in a template, but is not to be.
  virtual void withdraw(const Site &) {}

  Pragmas pragmas;
  SiteTokens siteTokens;
  AutoOptions options;
  std::string remarks;       ///< Lines for stderr, complete once the whole file has been handled.
  const bool precompiles;    ///< The result is a precompiled header or a module.
  bool readsInvalid = false; ///< Declarations that Clang has refused are searched too.

private:
  class Visitor;

  void search(clang::Decl &declaration);
  bool recursInTail(const Site &site, const clang::FunctionDecl &function, bool fileIsComplete);
  void postpone(std::vector<Site> &sites, const clang::FunctionDecl &function);
  void dropFailed(std::vector<Site> &sites);
  void remarkOn(const Site &site, std::string_view reason);

  SourceDigests digests;
  TailRecursion tailRecursion;
  Templates templates;
  std::map<const clang::Stmt *, Tally> anchors;
  std::vector<std::pair<Site, const clang::FunctionDecl *>> unsettled;
  bool hasLooseLambda = false, hasMain = false;
  llvm::DenseSet<clang::SourceLocation> skipped;
  llvm::DenseSet<const clang::FunctionDecl *> examined;
};

} // namespace pragmeter
