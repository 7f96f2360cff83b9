// How the rewriter tells the runtime where a lambda is; see rewrite/c/Lambdas.h.
#pragma once

#include <string_view>

namespace pragmeter {

/// Three parts follow, with `_` between them: how many earlier lambdas of its function look alike,
/// its line, and its file's base name in hexadecimal.
constexpr std::string_view lambdaAliasStart = "__pragmeter_lambda_";

/// How Clang starts a lambda's type in a name: "(lambda at a.cpp:9:44)".
constexpr std::string_view lambdaMark = "(lambda at ";

} // namespace pragmeter
