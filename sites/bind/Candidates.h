// Recognises the code that is measured with no directive.
#pragma once

#include "sites/read/SiteTokens.h"

#include <optional>
#include <string>

namespace clang {
class CallExpr;
class Stmt;
struct DeclarationNameInfo;
} // namespace clang

namespace pragmeter {

struct Candidate {
  clang::Stmt *code = nullptr;
  SiteToken siteToken{};
  std::string subject{};                    ///< The kernel or construct, for the site's name.
  const LaunchFunction *function = nullptr; ///< If `code` calls one.
};

/// Has no name unless the callee is declared at file scope.
clang::DeclarationNameInfo globalCallee(const clang::CallExpr &call);

std::optional<Candidate> recognise(clang::Stmt *node);

/// For a template from a precompiled file, whose tokens were never seen.
void recoverSiteTokens(clang::Stmt *body, SiteTokens &siteTokens);

} // namespace pragmeter
