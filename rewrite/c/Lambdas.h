// g++ names a lambda by its parameters alone, so that the instances of a template for two lambdas
// would be one site. An alias around one parameter's type puts the lambda's place into that name,
// and changes neither the type nor any symbol. runtime/tree/Instances.cpp reads it.
#pragma once

#include <clang/AST/Decl.h>
#include <map>

namespace pragmeter {

struct LambdaAlias {
  clang::SourceRange type; ///< Without qualifiers, `*` and `&`.
  std::string name;
};
/// By the lambdas' bodies.
using LambdaAliases = std::map<clang::SourceLocation, LambdaAlias>;

/// For the lambdas among the template arguments of `instances` and of what they lie in. One with no
/// parameter of a plain type gets none.
LambdaAliases findLambdaAliases(llvm::ArrayRef<const clang::FunctionDecl *> instances);

} // namespace pragmeter
