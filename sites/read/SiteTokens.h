// The tokens in the user's files at which an automatic site may stand. Only functions that hold one
// are searched, so other code compiles as fast as before.
#pragma once

#include "pragmeter/abi.h"
#include "sites/directive/Launches.h"
#include "sites/read/Tally.h"

#include <clang/Basic/IdentifierTable.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Token.h>
#include <vector>

namespace pragmeter {

struct SiteToken {
  clang::SourceLocation location;
  pragmeter_site_kind kind = PRAGMETER_SITE_LAUNCH;
};

/// `<<<`, or the name of a function that launches.
inline bool isLaunchToken(const clang::Token &token) {
  return token.is(clang::tok::lesslessless) ||
         (token.is(clang::tok::identifier) &&
          findLaunchFunction(token.getIdentifierInfo()->getName()));
}

class SiteTokens {
public:
  SiteTokens(const clang::SourceManager &sources, const clang::LangOptions &language);

  void see(const clang::Token &token) {
    if (readsOpenMP)
      seeOpenMP(token);
    if (readsLaunches && isLaunchToken(token))
      add({token.getLocation(), PRAGMETER_SITE_LAUNCH});
  }

  /// Does nothing if it is known, or not the user's.
  void add(SiteToken siteToken);
  bool isUsers(clang::SourceLocation location) const;

  llvm::ArrayRef<SiteToken> all() const { return inOrder; }
  llvm::ArrayRef<SiteToken> before(clang::SourceLocation location) const;
  llvm::ArrayRef<SiteToken> within(clang::SourceRange range) const;

  Tally kinds; ///< By the number of their kind.

private:
  void seeOpenMP(const clang::Token &token);

  const clang::SourceManager &sources;
  const bool readsLaunches, readsOpenMP;
  std::vector<SiteToken> inOrder;
  mutable llvm::DenseMap<const char *, bool> inToolkit; ///< By file name.
  clang::SourceLocation directiveStart;
  bool inNestedDirective = false; ///< As an attribute or a metadirective has them.
};

} // namespace pragmeter
