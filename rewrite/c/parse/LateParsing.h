// Most of the text that a C++ file includes is templates that it never uses.
#pragma once

#include <clang/Lex/Preprocessor.h>

namespace pragmeter {

/// Has the body of a template in a system header parsed only once it is instantiated. The consumer
/// never sees such a template, so none may hold a directive.
void parseSystemTemplatesLate(clang::Preprocessor &preprocessor, clang::LangOptions &language);

} // namespace pragmeter
