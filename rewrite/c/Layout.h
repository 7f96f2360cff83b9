// gcc's -Wmisleading-indentation and -Wmultistatement-macros are silent on preprocessed text, so
// pragmeter-cc has the source parsed once more for them. Most files can be spared that.
#pragma once

#include "rewrite/c/Text.h"
#include "rewrite/flags/RealCompiler.h"

namespace pragmeter {

/// Whether neither warning can apply to the user's files: whatever follows a body without braces
/// starts on a later line, no further in than its `if` or loop. `text` is the compiler's output.
bool hasPlainLayout(Text &text, const RealCompiler &real);

} // namespace pragmeter
