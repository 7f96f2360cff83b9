// After an error in a function's or a class's head, Clang may pass over all of it. Tokens still
// tell where such functions are, and what they are called.
#pragma once

#include "rewrite/c/parse/Parsed.h"
#include "sites/read/SiteTokens.h"

#include <clang/AST/Decl.h>
#include <llvm/ADT/DenseSet.h>

namespace pragmeter {

/// A stand-in, with an empty body for mend() to fill, for each function in the user's files that
/// has no token among `known`. It leaves out those that may bear no region.
std::vector<clang::FunctionDecl *> findSkipped(Parsed &parsed,
                                               const llvm::DenseSet<clang::SourceLocation> &known,
                                               const SiteTokens &siteTokens,
                                               clang::ASTContext &context);

} // namespace pragmeter
