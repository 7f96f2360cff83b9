// Shows the user's files the real compiler's predefined macros, so that the same lines are active.
// System headers keep Clang's, without which Clang cannot parse them.
#pragma once

#include "rewrite/flags/RealCompiler.h"

#include <clang/Lex/Preprocessor.h>

namespace pragmeter {

void impersonate(const RealCompiler &real, clang::Preprocessor &preprocessor);

} // namespace pragmeter
