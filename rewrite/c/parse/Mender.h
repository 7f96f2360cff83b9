// Clang drops a statement in which it finds an error, with all that is in it, though the real
// compiler may accept it. Tokens still tell a function's blocks, loops and jumps. So the tree is
// mended from them, and the steps that find and check sites run on it as on any other.
#pragma once

#include "rewrite/c/parse/Parsed.h"
#include "sites/read/Pragmas.h"

#include <clang/AST/Decl.h>

namespace pragmeter {

struct Mended {
  /// The function's own body if that is whole. Null if even its tokens leave the exits in doubt.
  clang::Stmt *body = nullptr;
  /// Its lambdas, and gcc's nested functions, which the tree may not lead to.
  std::vector<clang::FunctionDecl *> inner{};
};

/// Leaves `function` as it is: Clang could not instantiate or evaluate the result.
Mended mend(clang::FunctionDecl &function, Parsed &parsed, const Pragmas &pragmas);

} // namespace pragmeter
