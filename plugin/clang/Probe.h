// The pieces of code that measure one site. Inserter.h puts them in their places.
#pragma once

#include "plugin/clang/RuntimeInterface.h"

namespace pragmeter {

class Probe {
public:
  Probe(const Site &site, clang::FunctionDecl &function, RuntimeInterface &runtime);

  /// The region's state, whose cleanup closes the region on every way out of its scope.
  clang::Stmt *declaration() const;
  /// Opens the region, or carries out an `add`.
  clang::Stmt *start() const;
  /// Closes the region before its state goes out of scope.
  clang::Stmt *stop() const;
  clang::Stmt *countIteration() const;
  /// Gives each thread of an outlined OpenMP loop the counter that countIteration() uses.
  void addTeamCounter() const;

  /// Makes the optimiser compute the region's results before this point.
  clang::Stmt *holdResults() const;
  clang::Stmt *holdReturned(clang::ReturnStmt &exit) const;

  const Site &site;
  const Builder build;

private:
  clang::VarDecl *frameVariable(clang::Expr *token, clang::FunctionDecl *cleanup) const;
  clang::Expr *token() const;
  clang::Expr *siteAddress() const;
  clang::Expr *isOn() const;
  clang::Expr *amount(clang::Expr *clause) const;

  clang::FunctionDecl &function;
  const RuntimeInterface &runtime;
  clang::Expr *descriptor;
  clang::VarDecl *verdict; ///< Null if the site is settled.
  clang::FunctionDecl *leave;
  clang::VarDecl *frame;
  clang::VarDecl *counterFrame;
};

} // namespace pragmeter
