// Reads `#pragma meter` lines as the preprocessor meets them.
#pragma once

#include "plugin/sites/Pragmas.h"

#include <clang/Lex/Preprocessor.h>

namespace pragmeter {

/// `pragmas` must stay alive for as long as `preprocessor` lexes.
void readPragmasInto(Pragmas &pragmas, clang::Preprocessor &preprocessor);

} // namespace pragmeter
